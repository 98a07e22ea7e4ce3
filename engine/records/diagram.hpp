#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/records/problem.hpp"
#include "engine/rules/position.hpp"

namespace othello::records {

/// A board in eight rows, or a score sheet, on which each square has the number of its move.
struct Diagram {
  /// How many lines it takes.
  int lines = 0;
  /// Empty for a score sheet from the usual start.
  std::optional<Board> board;
  /// If that is written beside it.
  std::optional<Color> side;
  std::vector<Square> moves;
  /// Whether stars beside X were taken for legal moves.
  bool has_hints = false;
  std::optional<Broken> fault;
};

/// Whether a diagram could begin with this line of `plain_text`.
bool may_start_diagram(std::string_view line);
/// Whether the line is like one of its rows, and has a disc.
bool looks_like_row(std::string_view line);

/// The one that `text` begins with. It may have coordinates, in either direction, and borders.
/// `indent` and `empty_rows` are the blanks that were skipped before it.
std::optional<Diagram> read_diagram(std::string_view indent, std::string_view text, int empty_rows);

}  // namespace othello::records
