#include "engine/rules/position.hpp"

namespace othello {
namespace {

constexpr ByColor<char> letters{.black = 'X', .white = 'O'};

std::optional<Color> color_of(char letter) {
  for (const Color color : both_colors) {
    if (letter == letters[color]) return color;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Board> Board::parse(std::string_view text) {
  if (text.size() != Square::count) return std::nullopt;
  Board board;
  for (int index = 0; index < Square::count; ++index) {
    if (const auto color = color_of(text[index])) {
      board.discs[*color] |= Square(index).bit();
    } else if (text[index] != '-') {
      return std::nullopt;
    }
  }
  return board;
}

std::string Board::text() const {
  std::string text(Square::count, '-');
  for (const Color color : both_colors) {
    for (const Square square : Squares{discs[color]}) text[square.index()] = letters[color];
  }
  return text;
}

std::optional<Color> Board::at(Square square) const {
  for (const Color color : both_colors) {
    if (Squares{discs[color]}.contains(square)) return color;
  }
  return std::nullopt;
}

std::optional<Position> Position::parse(std::string_view text) {
  if (text.size() != Square::count + 2 || text[Square::count] != ' ') return std::nullopt;
  const auto board = Board::parse(text.substr(0, Square::count));
  const auto turn = color_of(text.back());
  if (!board || !turn) return std::nullopt;
  return Position{*board, *turn};
}

std::string Position::text() const {
  return board.text() + ' ' + letters[turn];
}

Squares Position::flips(Square square) const {
  if (board.at(square)) return {};
  return {bitboard::flips(board.discs[turn], board.discs[opponent(turn)], square)};
}

Position Position::after(Square square, Squares flipped) const {
  Position next = after_pass();
  next.board.discs[turn] |= flipped.bits | square.bit();
  next.board.discs[next.turn] &= ~flipped.bits;
  return next;
}

}  // namespace othello
