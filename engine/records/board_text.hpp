#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/records/record.hpp"

/// A position on one line: 64 marks, the side to move, and then moves or their values. These throw `Broken`.
namespace othello::records {

/// Whether `line` starts with anything like a board, of whatever size.
bool starts_board(std::string_view line);

/// Takes the board and the side to move off `line`, if it starts with a board.
std::optional<Position> take_position(std::string_view& line);

/// Reads "; G8:+18; H1:+12;".
std::vector<MoveValue> read_values(std::string_view text, const Game& game);

}  // namespace othello::records
