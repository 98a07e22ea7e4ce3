#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <optional>

#include "engine/rules/game.hpp"

/// The rules of puzzles.
namespace othello::practice {

inline constexpr int fewest_empties = 4;
inline constexpr int most_empties = 16;
/// When a failed puzzle comes back.
inline constexpr std::chrono::hours failed_puzzle_rests{1};

/// Until members have tried it, a puzzle is as hard as it is deep.
constexpr double first_rating(int empties) {
  return 1000 + (100 * (empties - fewest_empties));
}
inline constexpr double first_deviation = 250;

/// How deep a new puzzle for that rating is.
inline int empties_for(double rating) {
  return std::clamp(fewest_empties + static_cast<int>(std::lround((rating - 1000) / 100)), fewest_empties,
                    most_empties);
}

/// Whether the side that begins `line` has won it, and with the only first move that wins, if there is such.
inline bool solves(const Game& line, std::optional<Square> solution) {
  const auto result = line.result();
  return result && line.ply() > 0 && result->winner == line.start().turn &&
         line.moves().front() == solution.value_or(line.moves().front());
}

}  // namespace othello::practice
