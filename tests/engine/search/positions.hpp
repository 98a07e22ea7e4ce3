#pragma once

#include <algorithm>
#include <tuple>

#include "engine/search/dice.hpp"
#include "engine/search/searcher.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {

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
