#pragma once

#include <vector>

#include "engine/rules/color.hpp"
#include "engine/rules/square.hpp"

/// What searches give, for those who only pass it on. A score is the final margin in discs for whoever moves.
namespace othello::search {

/// Raise it when reviews have become better, so that the stored ones are made again.
inline constexpr int engine_version = 2;

/// With more empty squares than this, an endgame is too hard to be a puzzle, and too slow to check.
inline constexpr int puzzle_empties = 20;

/// 1, 0 or -1 for a win, a draw or a loss.
constexpr int outcome(int score) {
  return static_cast<int>(score > 0) - static_cast<int>(score < 0);
}

struct MoveScore {
  Square square;
  int score = 0;

  bool operator==(const MoveScore&) const = default;
};

/// What the search says of a position.
struct Values {
  /// Best first; empty if the side to move has no move.
  std::vector<MoveScore> moves;
  int score = 0;
  /// The best play as far as the search looked, without the passes.
  std::vector<Square> line;
  /// In discs placed.
  int depth = 0;
  bool is_exact = false;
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
  /// It changed who wins or who is clearly ahead, or is decisive, or is one of the loser's largest losses.
  bool is_turning_point = false;
  /// The loser was behind from this move to the end.
  bool is_decisive = false;
  /// It is part of an opening that was drawn by lot, so nobody chose it and it loses nothing.
  bool is_drawn = false;

  int score_after() const { return score - lost; }

  /// It threw a win or a draw away for certain.
  bool changes_the_result() const { return is_exact && outcome(score_after()) < outcome(score); }
};

}  // namespace othello::search
