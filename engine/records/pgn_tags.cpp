#include "engine/records/pgn_tags.hpp"

#include <algorithm>

#include "engine/records/board_text.hpp"
#include "engine/records/fields.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {

Position read_fen(std::string_view fen) {
  std::string_view rows = take_until(fen, ' ');
  if (const auto count = std::ranges::count(rows, '/') + 1; count != 8)
    throw other_size(std::to_string(count));
  const auto unreadable = [] { return Broken{cause::bad_fen()}; };
  std::string marks;
  for (int row = 0; row < 8; ++row) {
    std::string cells;
    for (const char letter : take_until(rows, '/')) {
      if (!is_digit(letter) && lower_case(letter) != 'p') throw unreadable();
      const char disc = letter == 'p' ? 'X' : 'O';
      is_digit(letter) ? cells.append(letter - '0', '-') : cells.append(1, disc);
    }
    if (cells.size() != 8) throw unreadable();
    marks.insert(0, cells);
  }
  const auto turn = fen.empty() ? std::nullopt : color_of_mark(fen[0]);
  if (!turn) throw unreadable();
  return {board_of(marks), *turn};
}

std::string fen_of(const Position& position) {
  std::string fen;
  for (int row = 7; row >= 0; --row) {
    for (int column = 0; column < 8; ++column) {
      if (const auto disc = position.board.at(Square(column, row))) {
        fen += disc == Color::black ? 'p' : 'P';
      } else if (!fen.empty() && is_digit(fen.back())) {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    fen += row > 0 ? '/' : ' ';
  }
  return fen + (position.turn == Color::black ? "b" : "w") + " - - 0 1";
}

}  // namespace othello::records
