#pragma once

#include <algorithm>
#include <tuple>

#include "engine/search/dice.hpp"
#include "engine/search/searcher.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {

/// Its move 40, a2, loses 10 discs, of which a search of 16 moves sees half.
inline constexpr std::string_view halved_blunder =
    "f5d6c3d3c4f4f6f3e6e7d7g6f8f7g5h6h4g4h3h5h7c5c6e8d8b4d2b5b6c8"
    "b8c7a3a5e3a4g8e2b3a2c2f2e1c1d1f1b2g3h2b7a8a7a6b1g2g1h1g7h8a1";

/// A game of random moves, until that many squares are empty or it is over.
inline Game random_game(search::Dice& dice, int empties, Color first = Color::white) {
  Game game(Position::standard(first));
  while (!game.is_over() && game.ply() < 60 - empties)
    std::ignore = game.play(dice.one_of(game.legal_moves()));
  return game;
}

/// The final margin for the side to move, with no pruning and none of the search's code.
inline int minimax(const Position& position) {
  if (position.is_over()) {
    const ByColor<int> score = Result::counted(position.board).score;
    return score[position.turn] - score[opponent(position.turn)];
  }
  if (position.legal_moves().empty()) return -minimax(position.after_pass());
  int best = -Square::count;
  for (const Square move : position.legal_moves())
    best = std::max(best, -minimax(position.after(move, position.flips(move))));
  return best;
}

inline int minimax_after(const Position& position, Square move) {
  return -minimax(position.after(move, position.flips(move)));
}

}  // namespace othello::testing
