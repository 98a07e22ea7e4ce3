#include "engine/rules/perft.hpp"

#include <algorithm>

namespace othello {
namespace {

std::uint64_t count_leaves(Bitboard mover, Bitboard waiting, int depth) {
  const Squares moves{bitboard::legal_moves(mover, waiting)};
  if (depth == 1) return std::max(moves.size(), 1);
  if (moves.empty()) {
    return bitboard::legal_moves(waiting, mover) == 0 ? 1 : count_leaves(waiting, mover, depth - 1);
  }
  std::uint64_t leaves = 0;
  for (const Square square : moves) {
    const Bitboard flipped = bitboard::flips(mover, waiting, square);
    leaves += count_leaves(waiting ^ flipped, mover | flipped | square.bit(), depth - 1);
  }
  return leaves;
}

}  // namespace

std::uint64_t perft(const Position& position, int depth) {
  if (depth <= 0) return 1;
  return count_leaves(position.board.discs[position.turn], position.board.discs[opponent(position.turn)],
                      depth);
}

}  // namespace othello
