#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"

/// Openings are known by position, so any order of moves, any of the four first moves and either first colour
/// lead to the same name.
namespace othello::records {

struct Opening {
  std::string_view name;
  /// One way to reach it, Black first.
  std::string_view moves;
};

std::span<const Opening> all_openings();

/// The name of the position that `game` has reached; empty if it has none.
std::string_view opening_at(const Game& game);

/// The name of the last named position that `game` has been through; empty if there is none.
std::string_view last_opening(const Game& game);

struct OpeningReached {
  int ply = 0;
  std::string_view name;
};

/// The named positions that `game` has been through, in order.
std::vector<OpeningReached> openings_of(const Game& game);

}  // namespace othello::records
