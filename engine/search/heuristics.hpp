#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <tuple>
#include <utility>

#include "engine/search/crew.hpp"
#include "engine/search/flips.hpp"
#include "engine/search/probcut.hpp"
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

/// Corners count twice.
[[gnu::always_inline]] inline int mobility(Bitboard moves) {
  return std::popcount(moves) + std::popcount(moves & corners);
}

/// The empty squares where the side to move may get a move later.
[[gnu::always_inline]] inline int frontier(const Node& node) {
  return std::popcount(around(node.other) & node.empty());
}

/// The most that the side to move can score, as far as is worth finding out to compare it with `alpha`.
[[gnu::always_inline]] inline int ceiling(const Stability& stability, const Node& node, int alpha,
                                          int empties) {
  if (alpha < 2 * (empties - 5) || best_score - (2 * std::popcount(node.other)) > alpha) return best_score;
  return best_score - (2 * std::popcount(stability.anywhere(node.other, node.own)));
}

}  // namespace othello::search
