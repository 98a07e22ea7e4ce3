#pragma once

#include "engine/rules/square.hpp"

namespace othello {

/// Four of the board's symmetries keep the start, and the others lead to the one with colours swapped.
inline constexpr unsigned symmetries = 8;

/// Symmetry 0 changes nothing.
constexpr Bitboard turned(Bitboard discs, unsigned symmetry) {
  Bitboard image = 0;
  for (const Square square : Squares{discs}) {
    const int column = (symmetry & 1U) != 0 ? 7 - square.column() : square.column();
    const int row = (symmetry & 2U) != 0 ? 7 - square.row() : square.row();
    image |= (symmetry & 4U) != 0 ? Square((column * 8) + row).bit() : Square(column, row).bit();
  }
  return image;
}

}  // namespace othello
