#include "server/model/library/canonical.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "engine/rules/symmetry.hpp"

namespace othello::library {

Canonical::Canonical(const Position& position) {
  try_images(position.board, position.turn);
  if (position.legal_moves().empty()) try_images(position.board, opponent(position.turn));
}

void Canonical::try_images(const Board& board, Color side) {
  for (unsigned way = 0; way < symmetries; ++way) {
    const Bitboard own = turned(board.discs[side], way);
    if (own > own_) continue;
    const Bitboard other = turned(board.discs[opponent(side)], way);
    if (own < own_ || other < other_) {
      own_ = own;
      other_ = other;
      side_ = side;
      ways_ = 0;
    }
    if (other == other_ && side == side_) ways_ |= 1U << way;
  }
}

Square Canonical::to_form(Square square) const {
  int least = Square::count;
  for (unsigned rest = ways_; rest != 0; rest &= rest - 1)
    least = std::min(least, turned(square, std::countr_zero(rest)).index());
  return Square(least);
}

Square Canonical::from_form(Square square) const {
  std::pair<int, int> furthest;
  for (unsigned rest = ways_; rest != 0; rest &= rest - 1) {
    const Square image = turned(square, inverse(std::countr_zero(rest)));
    furthest = std::max(furthest, {image.column(), image.row()});
  }
  return {furthest.first, furthest.second};
}

}  // namespace othello::library
