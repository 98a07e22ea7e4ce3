#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/bitboard.hpp"
#include "engine/rules/color.hpp"
#include "engine/rules/square.hpp"

namespace othello {

struct Board {
  ByColor<Bitboard> discs;

  /// Reads 64 squares from a1 to h8: `X` Black, `O` White, `-` empty.
  static std::optional<Board> parse(std::string_view text);
  std::string text() const;

  std::optional<Color> at(Square square) const;
  ByColor<int> count() const { return {Squares{discs.black}.size(), Squares{discs.white}.size()}; }
  bool operator==(const Board&) const = default;
};

/// A board and the side to move, which may have no legal move: passing is `Game`'s business.
struct Position {
  Board board;
  Color turn = Color::white;

  /// White on d4 and e5, Black on d5 and e4.
  static constexpr Position standard(Color first) {
    return {{{.black = 0x0000000810000000, .white = 0x0000001008000000}}, first};
  }

  /// Reads a board, a space, and `X` or `O` to move.
  static std::optional<Position> parse(std::string_view text);
  std::string text() const;

  Squares legal_moves() const {
    return {bitboard::legal_moves(board.discs[turn], board.discs[opponent(turn)])};
  }
  /// What a move on `square` would turn; empty exactly when that move is illegal.
  Squares flips(Square square) const;
  /// `flipped` must be `flips(square)`, and not empty.
  Position after(Square square, Squares flipped) const;
  Position after_pass() const { return {board, opponent(turn)}; }
  bool is_over() const { return legal_moves().empty() && after_pass().legal_moves().empty(); }

  bool operator==(const Position&) const = default;
};

}  // namespace othello
