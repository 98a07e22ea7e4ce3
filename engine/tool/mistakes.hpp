#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/search/searcher.hpp"

/// Where one player lost its discs, over many games.
namespace othello::tool {

struct Mistake {
  /// Both count from 1.
  int game = 0;
  int ply = 0;
  /// Before the move.
  Position position;
  Square played;
  search::Judgement judgement;
};

struct Phase {
  std::string_view name;
  int last_ply = 0;
  int moves = 0;
  int discs = 0;
};

struct Mistakes {
  /// The endgame is solved, and the others are estimated.
  std::array<Phase, 3> phases{{{"opening", 20}, {"midgame", 40}, {"endgame", 60}}};
  /// Moves that lost 4 discs or more, and opened a corner that the best move would have kept shut.
  int corners_given = 0;
  int discs_for_corners = 0;
  /// Games played out in which it had a win or a draw in the endgame.
  int endgames_in_hand = 0;
  /// The numbers of those that ended worse.
  std::vector<int> endgames_thrown;
  /// The largest losses first, and no two from one game.
  std::vector<Mistake> worst;

  /// Judges the moves of `color` that follow the opening. `game` has the standard start.
  void add(search::Searcher& searcher, int number, const Game& game, Color color, int opening_plies);
};

}  // namespace othello::tool
