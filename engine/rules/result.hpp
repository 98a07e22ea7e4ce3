#pragma once

#include <cstdint>
#include <optional>

#include "engine/rules/color.hpp"
#include "engine/rules/position.hpp"

namespace othello {

enum class Reason : std::uint8_t {
  wipeout,
  board_full,
  blocked,
  resignation,
  timeout,
  abandonment,
  agreement,
  forfeit,
  adjudication,
  other,  ///< One that a newer server gave, or that a record does not tell.
};

struct Result {
  std::optional<Color> winner;
  Reason reason = Reason::other;
  /// The official score, which always adds up to 64.
  ByColor<int> score;

  /// Of a board where neither side can move. Empty squares go to the winner.
  static Result counted(const Board& board);
  /// Of a game that was not played out: 64-0, or 32-32 without a winner.
  static Result declared(std::optional<Color> winner, Reason reason);

  bool operator==(const Result&) const = default;
};

}  // namespace othello
