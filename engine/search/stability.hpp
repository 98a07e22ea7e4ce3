#pragma once

#include <array>
#include <cstdint>

#include "engine/search/node.hpp"

namespace othello::search {

/// Finds discs that can never be flipped. It misses some, and never names one that can.
class Stability {
 public:
  static const Stability& get();

  /// Those of `own` on the four edges.
  [[gnu::always_inline]] Bitboard on_edges(Bitboard own, Bitboard other) const {
    return edge(own & 0xffU, other & 0xffU) | edge(own >> 56, other >> 56) << 56 |
           as_column(edge(as_row(own), as_row(other))) |
           as_column(edge(as_row(own >> 7), as_row(other >> 7))) << 7;
  }

  /// An inner disc is stable if, in each of its four lines, the line is full or a neighbour is a stable
  /// friend.
  [[gnu::always_inline]] Bitboard anywhere(Bitboard own, Bitboard other) const {
    const Bitboard empty = ~(own | other);
    const Bitboard across = ~whole_lines<1>(empty);
    const Bitboard rising = ~whole_lines<7>(empty);
    const Bitboard down = ~whole_lines<8>(empty);
    const Bitboard falling = ~whole_lines<9>(empty);
    const Bitboard inner = own & 0x007e7e7e7e7e7e00;
    Bitboard stable = on_edges(own, other) | (inner & across & rising & down & falling);
    for (Bitboard known = 0; known != stable;) {
      known = stable;
      stable |= inner & (known << 1 | known >> 1 | across) & (known << 7 | known >> 7 | rising) &
                (known << 8 | known >> 8 | down) & (known << 9 | known >> 9 | falling);
    }
    return stable;
  }

 private:
  static constexpr Bitboard column_a = 0x0101010101010101;

  Stability();

  Bitboard edge(Bitboard own, Bitboard other) const { return edges_[(own << 8) | other]; }
  static Bitboard as_row(Bitboard column) { return (column & column_a) * 0x0102040810204080 >> 56; }
  static Bitboard as_column(Bitboard row) {
    // Bit 7 goes apart, since its product would carry into another's place.
    return ((row & 0x7fU) * 0x0002040810204081 & column_a) | (row >> 7) << 56;
  }

  /// Every line of one direction that holds any of `squares`.
  template <int Step>
  [[gnu::always_inline]] static Bitboard whole_lines(Bitboard squares) {
    constexpr int sideways = Step == 1 ? 1 : Step - 8;
    const auto columns_left_of = [](int column) { return ((Bitboard{1} << column) - 1) * column_a; };
    // Where a shift by so many columns may land without having wrapped round.
    const auto landing = [&](int columns) {
      return columns >= 0 ? ~columns_left_of(columns) : columns_left_of(8 + columns);
    };
#pragma GCC unroll 3
    for (int reach = 1; reach <= 4; reach *= 2) {
      squares |= (squares << (Step * reach) & landing(sideways * reach)) |
                 (squares >> (Step * reach) & landing(-sideways * reach));
    }
    return squares;
  }

  std::array<std::uint8_t, 0x10000> edges_{};
};

}  // namespace othello::search
