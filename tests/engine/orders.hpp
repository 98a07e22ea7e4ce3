#pragma once

#include <algorithm>
#include <string>

#include "tests/support/games.hpp"

namespace othello::testing {

/// Turns Black-first examples into the colour order under test. White-first is the same game with the colours
/// swapped and the columns mirrored; applying that twice gives the original.
struct Order {
  Color first = Color::black;

  Color color(Color original) const { return first == Color::black ? original : opponent(original); }

  /// Any text in which the letters a to h are columns.
  std::string squares(std::string text) const {
    if (first == Color::black) return text;
    for (char& letter : text) {
      if (letter >= 'a' && letter <= 'h') letter = static_cast<char>('a' + 'h' - letter);
      if (letter >= 'A' && letter <= 'H') letter = static_cast<char>('A' + 'H' - letter);
    }
    return text;
  }

  /// A board, or a position.
  std::string board(std::string text) const {
    if (first == Color::black) return text;
    for (auto row = text.begin(); row != text.begin() + 64; row += 8) std::reverse(row, row + 8);
    for (char& disc : text) {
      if (disc == 'X' || disc == 'O') disc = disc == 'X' ? 'O' : 'X';
    }
    return text;
  }

  ByColor<int> counts(int black, int white) const {
    return first == Color::black ? ByColor<int>{black, white} : ByColor<int>{white, black};
  }

  Game after(std::string_view transcript) const {
    return played(Game(Position::standard(first)), squares(std::string(transcript)));
  }
  Game set_up(const std::string& position) const { return Game(Position::parse(board(position)).value()); }

  /// From "e3 f6".
  Squares set(const std::string& list) const {
    Squares set;
    for (std::size_t at = 0; at < list.size(); at += 3) set.bits |= square(squares(list.substr(at, 2))).bit();
    return set;
  }
};

}  // namespace othello::testing
