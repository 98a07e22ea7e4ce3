#pragma once

#include <array>
#include <utility>

#include "engine/rules/square.hpp"

namespace othello::search {

struct Candidate {
  Bitboard flipped;
  int square;
  /// The higher, the sooner it is tried.
  int promise;
};

/// A node's moves. Most nodes are decided by their first, so the list is not sorted in advance.
class Candidates {  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing it would cost more than its
                    // use
 public:
  void add(int square, Bitboard flipped, int promise = 0) { all_[size_++] = {flipped, square, promise}; }
  Candidate* begin() { return all_.data(); }
  Candidate* end() { return all_.data() + size_; }
  int size() const { return size_; }

  Candidate take_best() {
    int best = 0;
    for (int index = 1, most = all_[0].promise; index < size_; ++index) {
      const int promise = all_[index].promise;
      best = promise > most ? index : best;
      most = promise > most ? promise : most;
    }
    return std::exchange(all_[best], all_[--size_]);
  }

 private:
  std::array<Candidate, Square::count> all_;
  int size_ = 0;
};

}  // namespace othello::search
