#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/records/moves.hpp"

/// Finding the moves in a line of `plain_text` that may hold anything.
namespace othello::records {

struct MoveLine {
  /// The words before the moves, such as "Game 3:".
  std::string_view label;
  MoveText text;
  /// What stands where the next move should, and is none.
  std::string_view slip;
  /// A word that is like a move, but stands among others.
  std::string_view stray;
  /// Whether it may as well be a title or a remark, such as "B2 league" or "Replies to f5 d6".
  bool is_doubtful = false;

  /// The first word that is a move, or like one.
  std::string first_word() const;
};

/// Nothing if no word of it is like a move.
std::optional<MoveLine> find_moves(std::string_view line);

/// Without what follows `#` or `//`, or all if it begins with `%`.
std::string_view without_comment(std::string_view line);

/// With each link replaced by the board and the moves that it holds.
std::string without_links(std::string line);

}  // namespace othello::records
