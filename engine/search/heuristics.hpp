#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <tuple>
#include <utility>

#include "engine/search/tree.hpp"

/// The parts of the search that do not depend on the processor. The templates of `Cpu` include nothing
/// else, for the reason that tree_avx2.cpp gives. The numbers here and there are tuned for solving endgames.
namespace othello::search {

/// Below any score.
inline constexpr int no_score = -best_score - 1;

inline constexpr auto quadrant_of = [] {
  std::array<Bitboard, Square::count> made{};
  for (int square = 0; square < Square::count; ++square)
    made.at(square) = Bitboard{0x0f0f0f0f} << (square & 0b100100);
  return made;
}();

inline constexpr auto neighbours_of = [] {
  std::array<Bitboard, Square::count> made{};
  for (int square = 0; square < Square::count; ++square) made.at(square) = around(bit(square));
  return made;
}();

/// The quadrants with an odd number of empty squares. Whoever moves there first tends to move there last.
inline Bitboard odd_quadrants(const Node& node) {
  Bitboard odd = 0;
  for (const int corner : {0, 7, 56, 63}) {
    if (std::popcount(node.empty() & quadrant_of[corner]) % 2 == 1) odd |= quadrant_of[corner];
  }
  return odd;
}

/// A tie-break between moves, by the kind of square.
inline constexpr auto worth_of = [] {
  constexpr std::array<std::array<int, 4>, 4> by_kind{
      {{18, 4, 16, 12}, {4, 2, 6, 8}, {16, 6, 14, 10}, {12, 8, 10, 0}}};
  std::array<int, Square::count> made{};
  for (int index = 0; index < Square::count; ++index) {
    const Square square(index);
    made.at(index) = by_kind.at(std::min(square.row(), 7 - square.row()))
                         .at(std::min(square.column(), 7 - square.column()));
  }
  return made;
}();

/// Corners count twice.
[[gnu::always_inline]] inline int mobility(Bitboard moves) {
  return std::popcount(moves) + std::popcount(moves & corners);
}

/// The empty squares where the side to move may get a move later.
[[gnu::always_inline]] inline int frontier(const Node& node) {
  return std::popcount(around(node.other) & node.empty());
}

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
    for (int index = 1; index < size_; ++index) {
      if (all_[index].promise > all_[best].promise) best = index;
    }
    return std::exchange(all_[best], all_[--size_]);
  }

 private:
  std::array<Candidate, Square::count> all_;
  int size_ = 0;
};

/// The most that the side to move can score, as far as is worth finding out to compare it with `alpha`.
[[gnu::always_inline]] inline int ceiling(const Stability& stability, const Node& node, int alpha,
                                          int empties) {
  if (alpha < 2 * (empties - 5) || best_score - (2 * std::popcount(node.other)) > alpha) return best_score;
  return best_score - (2 * std::popcount(stability.anywhere(node.other, node.own)));
}

/// Multi-ProbCut: a search to `depth` is taken to fail as one to `shallow_depth` does by `margin`.
struct ProbCut {
  int shallow_depth = 0;
  int margin = 0;
  /// The evaluation must point the same way by this much for the shallow search to be worth a try.
  int hint = 0;

  static ProbCut at(int empties, Effort effort) {
    // Standard deviations, in hundredths.
    constexpr std::array strictness{110, 150, 200, 260, 330};
    const int depth = effort.depth;
    const int shallow = std::min((2 * (depth / 4)) + (depth % 2), depth - 2);
    const int times = strictness.at(static_cast<std::size_t>(effort.confidence));
    const int margin = ((times * deviation(empties, depth, shallow)) + 5000) / 10000;
    return {shallow, margin, margin + 2 - (((times * deviation(empties, depth, 0)) + 5000) / 10000)};
  }

  /// Of the difference between two searches, in hundredths of a disc. It is rough, so a `Confidence` is
  /// nominal.
  static int deviation(int empties, int depth, int shallow) {
    return std::max(500 - (5 * empties) + (8 * std::min(depth, 24)) - (20 * shallow), 100);
  }
};

}  // namespace othello::search
