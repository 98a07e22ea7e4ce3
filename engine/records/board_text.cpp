#include "engine/records/obf.hpp"

#include <cmath>

#include <fmt/format.h>

#include "engine/records/fields.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {

bool starts_board(std::string_view line) {
  constexpr std::size_t smallest = 16;
  const std::string_view marks = leading(line, is_board_mark);
  if (marks.size() < smallest) return false;
  // A row of one mark is a ruled line, unless it is a board that one colour has filled.
  const bool is_uniform = after_any(marks, marks.substr(0, 1)).empty();
  return !is_uniform || (marks.size() == Square::count && is_letter(marks[0]));
}

std::optional<Position> take_position(std::string_view& line) {
  if (!starts_board(line)) return std::nullopt;
  const std::string_view marks = leading(line, is_board_mark);
  if (marks.size() != Square::count && marks.size() != Square::count + 1) {
    const auto side = std::lround(std::sqrt(marks.size()));
    if (side * side == std::ssize(marks)) throw other_size(std::to_string(side));
    throw Broken{fmt::format("the board has {} squares, not 64", marks.size())};
  }
  line = after_any(line.substr(Square::count), " \t,");
  const std::string side = lower_case(line.substr(0, line.find_first_of(" \t;,")));
  const auto turn = side.size() == 1 ? color_of_mark(side[0]) : from_word<Color>(side);
  if (!turn) throw Broken{"the side to move, X or O, must follow the board"};
  line.remove_prefix(side.size());
  return Position{board_of(marks), *turn};
}

std::vector<MoveValue> read_values(std::string_view text, const Game& game) {
  std::vector<MoveValue> values;
  while (!text.empty()) {
    const std::string_view item = trimmed(take_until(text, ';'));
    std::string_view value = item;
    const auto square = Square::parse(trimmed(take_until(value, ':')));
    if (!square) continue;
    const auto discs = number_in<int>(trimmed(value));
    if (!discs || *discs < -Square::count || *discs > Square::count)
      throw Broken{quote(item) + " is not a move's value"};
    if (!game.legal_moves().contains(*square))
      throw Broken{square->text() + " has a value, but is not a legal move"};
    values.push_back({*square, *discs});
  }
  return values;
}

}  // namespace othello::records
