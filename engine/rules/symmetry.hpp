#pragma once

#include "engine/rules/square.hpp"

namespace othello {

/// Four of the board's symmetries keep the start, and the others lead to the one with colours swapped.
inline constexpr unsigned symmetries = 8;

/// Symmetry 0 changes nothing. Its bits mirror the columns, mirror the rows, and then swap the two.
constexpr Bitboard turned(Bitboard discs, unsigned symmetry) {
  // Swaps the bits of `mask` with those that lie `distance` above them.
  const auto exchange = [&discs](Bitboard mask, unsigned distance) {
    const Bitboard differing = (discs ^ discs >> distance) & mask;
    discs ^= differing | differing << distance;
  };
  if ((symmetry & 1U) != 0) {
    exchange(0x5555555555555555, 1);
    exchange(0x3333333333333333, 2);
    exchange(0x0f0f0f0f0f0f0f0f, 4);
  }
  if ((symmetry & 2U) != 0) discs = __builtin_bswap64(discs);
  if ((symmetry & 4U) != 0) {
    exchange(0x00aa00aa00aa00aa, 7);
    exchange(0x0000cccc0000cccc, 14);
    exchange(0x00000000f0f0f0f0, 28);
  }
  return discs;
}

constexpr Square turned(Square square, unsigned symmetry) {
  return *Squares{turned(square.bit(), symmetry)}.begin();
}

/// The symmetry that undoes this one. Only the quarter turns do not undo themselves.
constexpr unsigned inverse(unsigned symmetry) {
  return symmetry == 5 || symmetry == 6 ? symmetry ^ 3U : symmetry;
}

}  // namespace othello
