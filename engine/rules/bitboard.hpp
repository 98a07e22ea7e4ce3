#pragma once

#include "engine/rules/square.hpp"

/// Move generation on two bitboards: the mover's discs (`own`) and the opponent's (`other`).
namespace othello::bitboard {

namespace detail {

template <int Step>
constexpr Bitboard shift(Bitboard bits) {
  if constexpr (Step > 0) {
    return bits << Step;
  } else {
    return bits >> -Step;
  }
}

/// The opposing discs that run unbroken from any square of `from` in one direction. A disc in column a or h
/// can only be enclosed vertically, so dropping those columns also keeps runs from wrapping round the edge.
template <int Step>
constexpr Bitboard runs(Bitboard from, Bitboard other) {
  constexpr Bitboard inner_columns = 0x7e7e7e7e7e7e7e7e;
  const Bitboard open = Step == 8 || Step == -8 ? other : other & inner_columns;
  const Bitboard pairs = open & shift<Step>(open);
  Bitboard run = open & shift<Step>(from);
  run |= open & shift<Step>(run);
  run |= pairs & shift<2 * Step>(run);
  run |= pairs & shift<2 * Step>(run);
  return run;
}

template <int Step>
constexpr Bitboard closed_run(Bitboard placed, Bitboard own, Bitboard other) {
  const Bitboard run = runs<Step>(placed, other);
  return (shift<Step>(run) & own) != 0 ? run : 0;
}

template <int... Steps>
struct Directions {
  static constexpr Bitboard run_ends(Bitboard own, Bitboard other) {
    return (shift<Steps>(runs<Steps>(own, other)) | ...);
  }
  static constexpr Bitboard closed_runs(Bitboard placed, Bitboard own, Bitboard other) {
    return (closed_run<Steps>(placed, own, other) | ...);
  }
};

using Compass = Directions<1, -1, 7, -7, 8, -8, 9, -9>;

}  // namespace detail

constexpr Bitboard legal_moves(Bitboard own, Bitboard other) {
  return detail::Compass::run_ends(own, other) & ~(own | other);
}

/// The discs that a disc on the empty `square` would turn.
constexpr Bitboard flips(Bitboard own, Bitboard other, Square square) {
  return detail::Compass::closed_runs(square.bit(), own, other);
}

}  // namespace othello::bitboard
