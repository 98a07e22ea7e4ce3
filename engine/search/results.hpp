#pragma once

#include "engine/rules/color.hpp"
#include "engine/rules/square.hpp"

/// What searches give, for those who only pass it on. A score is the final margin in discs for whoever moves.
namespace othello::search {

struct MoveScore {
  Square square;
  int score = 0;

  bool operator==(const MoveScore&) const = default;
};

/// What the search says of a move that was played.
struct Judgement {
  Square best;
  /// The mover's final margin with the best move.
  int score = 0;
  /// How many discs worse the played move is.
  int lost = 0;
  bool is_exact = false;

  bool operator==(const Judgement&) const = default;
};

/// One move of a reviewed game.
struct Turn : Judgement {
  /// The number of this move, from 1.
  int ply = 0;
  Color color = Color::white;
  Square played;
  /// It changed who wins or, short of the endgame, who is clearly ahead.
  bool is_turning_point = false;

  /// It threw a win or a draw away for certain.
  bool is_puzzle() const { return is_turning_point && is_exact; }
};

}  // namespace othello::search
