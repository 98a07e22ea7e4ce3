#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace othello {

using Cells = std::vector<std::string>;

/// One row's cells. Nothing while a quoted cell is still open at the end of `text`.
std::optional<Cells> split_cells(std::string_view text, char delimiter);

struct TableRow {
  Cells cells;
  /// Of its text, without the line end after it.
  std::size_t size = 0;
};

/// The row that `text` begins with. A quoted cell may span lines, which must end in \n. Nothing if a quote is
/// not closed within 100 lines: that bound keeps reading linear.
std::optional<TableRow> first_row(std::string_view text, char delimiter);

/// The candidate that splits the most of the first 20 lines, and then the one that gives more cells. The
/// earlier wins a tie.
char delimiter_of(std::string_view text, std::string_view candidates);

/// `text` as a quoted cell that a spreadsheet shows as it is, and never takes for a formula, number or date.
std::string text_cell(std::string_view text);

}  // namespace othello
