#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace othello {

using Cells = std::vector<std::string>;

/// One row's cells. Nothing while a quoted cell is still open at the end of `text`.
std::optional<Cells> split_cells(std::string_view text, char delimiter);

/// `text` as a quoted cell that a spreadsheet shows as it is, and never takes for a formula, number or date.
std::string text_cell(std::string_view text);

}  // namespace othello
