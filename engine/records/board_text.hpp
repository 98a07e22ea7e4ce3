#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/records/problem.hpp"
#include "engine/records/record.hpp"

/// A board in one line of `plain_text`, as in OBF: 64 marks, the side to move, and then moves or their
/// values. These throw `Broken`.
namespace othello::records {

/// The colour that any format's mark for a disc or a side stands for.
std::optional<Color> color_of_mark(char mark);
bool is_board_mark(char mark);
/// 64 such marks.
Board board_of(std::string_view marks);
Broken other_size(std::string_view size);

struct BoardText {
  Board board;
  std::optional<Color> side;
  std::string_view before;
  /// Without the mark of the side.
  std::string_view after;
};

/// The marks may be joined, in eight groups, or spaced.
std::optional<BoardText> find_board(std::string_view line);

/// Of "White to play", "* to move", "黒番" or a lone "X".
std::optional<Color> side_in(std::string_view text);

/// Whether `text` is like "; G8:+18; H1:+12;".
bool starts_values(std::string_view text);
std::vector<MoveValue> read_values(std::string_view text, const Game& game);

}  // namespace othello::records
