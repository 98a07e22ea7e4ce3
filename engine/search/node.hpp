#pragma once

#include <bit>
#include <cstdint>

#include "engine/rules/position.hpp"
#include "engine/rules/symmetry.hpp"

namespace othello::search {

/// Scores are final margins in discs for the side to move, from -64 to 64.
inline constexpr int best_score = Square::count;

inline constexpr Bitboard corners = 0x8100000000000081;
/// Diagonally next to a corner.
inline constexpr Bitboard x_squares = 0x0042000000004200;
/// On an edge, next to a corner.
inline constexpr Bitboard c_squares = 0x4281000000008142;

constexpr Bitboard bit(int square) {
  return Bitboard{1} << square;
}

/// The squares next to any of `squares`, and perhaps those themselves.
constexpr Bitboard around(Bitboard squares) {
  const Bitboard row = squares | (squares << 1 & 0xfefefefefefefefe) | (squares >> 1 & 0x7f7f7f7f7f7f7f7f);
  return row | row << 8 | row >> 8;
}

/// A position without its colours: the discs of the side to move, and the opponent's.
struct Node {
  Bitboard own = 0;
  Bitboard other = 0;

  static constexpr Node of(const Position& position) {
    return {position.board.discs[position.turn], position.board.discs[opponent(position.turn)]};
  }

  constexpr Bitboard empty() const { return ~(own | other); }
  constexpr int empties() const { return std::popcount(empty()); }
  constexpr Node after(int square, Bitboard flipped) const {
    return {other ^ flipped, own ^ flipped ^ bit(square)};
  }
  constexpr Node after_pass() const { return {other, own}; }

  // The search itself takes these two from its `Cpu`.
  constexpr Squares moves() const { return {bitboard::legal_moves(own, other)}; }
  constexpr Node after(Square square) const {
    return after(square.index(), bitboard::flips(own, other, square));
  }

  /// Of a game that ends here. Empty squares go to the winner.
  constexpr int final_score() const {
    const int margin = std::popcount(own) - std::popcount(other);
    if (margin == 0) return 0;
    return margin > 0 ? margin + empties() : margin - empties();
  }

  /// Whether the board can be turned or mirrored into `node`.
  constexpr bool is_image_of(const Node& node) const {
    for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
      if (turned(own, symmetry) == node.own && turned(other, symmetry) == node.other) return true;
    }
    return false;
  }

  constexpr std::uint64_t hash() const {
    const std::uint64_t mixed = (own * 0x9e3779b97f4a7c15) ^ std::rotl(other * 0xc2b2ae3d27d4eb4f, 31);
    return mixed * 0xd6e8feb86659fd93;
  }

  bool operator==(const Node&) const = default;
};

}  // namespace othello::search
