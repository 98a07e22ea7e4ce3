#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/patterns.hpp"

namespace othello::search {

/// What training produces. docs/engine.md describes the file.
struct Weights {
  /// Each weight is known at this many points of a game, and is interpolated between them.
  static constexpr int anchors = 7;
  static constexpr int units_a_disc = 8;

  /// The two anchors for a number of empty squares: `first`, and the next with the share `lean`.
  struct Blend {
    int first = 0;
    float lean = 0;
  };
  static Blend blend_at(float empties);

  /// By the number of empty squares.
  std::array<std::int8_t, Square::count> bias{};
  /// `anchors` values for each weight of `patterns::sharing`.
  std::vector<std::int8_t> values =
      std::vector<std::int8_t>(std::size_t{anchors} * patterns::sharing().weights);

  /// Throws `std::runtime_error` if `bytes` are not a weights file.
  static Weights read(std::string_view bytes);
  std::string write() const;
};

/// Guesses a position's final margin from its patterns. It never changes, so threads can share one.
class Evaluation {
 public:
  explicit Evaluation(const Weights& weights);
  /// With the weights that are compiled in. The first call unpacks them, into 3.6 MB.
  static const Evaluation& trained();

  /// In `Weights::units_a_disc`.
  [[gnu::always_inline]] int fine(const patterns::Features& features, int empties) const {
    const std::int8_t* tables =
        &tables_[static_cast<std::size_t>(empties / plies_a_phase) * patterns::layout.size];
    const patterns::Lanes contents = features.contents();
    int sum = bias_[empties];
#pragma GCC unroll 46
    for (int pattern = 0; pattern < patterns::count; ++pattern)
      sum += (tables + patterns::layout.offsets[pattern])[contents[pattern]];
    return sum;
  }

  /// In discs. Only a wipe-out that was really seen scores 64.
  static int in_discs(int fine) {
    static_assert(Weights::units_a_disc == 8);
    return std::clamp((fine + 4) >> 3, 1 - best_score, best_score - 1);
  }

 private:
  static constexpr int plies_a_phase = 4;

  std::array<int, Square::count> bias_{};
  std::vector<std::int8_t> tables_;
};

}  // namespace othello::search
