#pragma once

#include <bit>
#include <cstdint>
#include <random>

#include "engine/rules/square.hpp"

namespace othello::search {

/// Seeded choices. The standard distributions are avoided, since they differ from library to library.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : generator_(seed) {}

  std::uint64_t next() { return generator_(); }
  int below(int limit) { return static_cast<int>(next() % limit); }
  /// From 0 to just under 1.
  double fraction() { return static_cast<double>(next() >> 11) * 0x1p-53; }

  /// `squares` must not be empty.
  Square one_of(Squares squares) {
    for (int skipped = below(squares.size()); skipped > 0; --skipped) squares.bits &= squares.bits - 1;
    return *squares.begin();
  }

 private:
  std::mt19937_64 generator_;
};

}  // namespace othello::search
