#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/search/effort.hpp"
#include "engine/search/node.hpp"

namespace othello::search {

/// How far a shallow search tends to be from a deep one, as `fit_probcut` has measured it.
struct Deviations {
  static constexpr std::size_t terms = 6;
  using Terms = std::array<double, terms>;

  /// The logarithm of the standard deviation, in discs, is these times `terms_of`. A search that reaches the
  /// end of the game has its own.
  Terms midgame{};
  Terms endgame{};

  static Terms terms_of(int empties, int depth, int shallow);
  double at(int empties, int depth, int shallow) const;

  /// Throws `std::runtime_error` unless `text` is as `write` gives it.
  static Deviations read(std::string_view text);
  std::string write() const;
};

/// Multi-ProbCut: a search is taken to fail as one to `shallow_depth` does by a margin.
class ProbCut {
 public:
  struct Margins {
    std::int8_t shallow = 0;
    /// The evaluation must point the same way by this much for the shallow search to be worth a try.
    std::int8_t hint = 0;
  };

  /// For the weights that are compiled in.
  static const ProbCut& fitted();

  /// About half as deep, with the same side to move at its end.
  static int shallow_depth(int depth) { return std::min((2 * (depth / 4)) + (depth % 2), depth - 2); }
  /// Not for `Confidence::certain`.
  Margins at(int empties, Effort effort) const {
    return margins_[static_cast<std::size_t>(effort.confidence)][empties][effort.depth];
  }

 private:
  explicit ProbCut(const Deviations& deviations);

  using ByDepth = std::array<Margins, Square::count>;
  std::array<std::array<ByDepth, Square::count>, static_cast<std::size_t>(Confidence::certain)> margins_{};
};

}  // namespace othello::search
