#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "engine/search/node.hpp"

/// The discs that a move turns, without a branch. Near the end of a game the search mostly waits for these,
/// so they are in ordinary registers, which answer sooner than vectors do.
namespace othello::search {

/// The squares that can be seen from one.
struct alignas(64) Rays {
  static constexpr std::array steps{1, 7, 8, 9};

  /// Toward higher and lower squares, for each of `steps`.
  std::array<Bitboard, steps.size()> up;
  std::array<Bitboard, steps.size()> down;
};

inline constexpr auto rays_of = [] {
  std::array<Rays, Square::count> made{};
  for (int from = 0; from < Square::count; ++from) {
    for (std::size_t line = 0; line < Rays::steps.size(); ++line) {
      const int step = Rays::steps.at(line);
      for (int to = from + step; to < Square::count && (around(bit(to - step)) & bit(to)) != 0; to += step) {
        made.at(from).up.at(line) |= bit(to);
        made.at(to).down.at(line) |= bit(from);
      }
    }
  }
  return made;
}();

/// On each ray, the run of opposing discs ends at the first square that holds none.
[[gnu::always_inline]] inline Bitboard flips_at(const Node& node, int square) {
  const Rays& rays = rays_of[square];
  Bitboard closed = 0;
#pragma GCC unroll 4
  for (std::size_t line = 0; line < Rays::steps.size(); ++line) {
    const Bitboard gaps = rays.up[line] & ~node.other;
    const Bitboard rising = (gaps ^ (gaps - 1)) & rays.up[line];
    const int above = __builtin_clzll((rays.down[line] & ~node.other) | 1);
    const Bitboard falling = static_cast<Bitboard>(INT64_MIN >> above) & rays.down[line];
    // NOLINTBEGIN(readability-implicit-bool-conversion): the built-in has `long` for `bool`
    closed |= __builtin_expect_with_probability((rising & node.own) != 0, 1, 0.5) ? rising : 0;
    closed |= __builtin_expect_with_probability((falling & node.own) != 0, 1, 0.5) ? falling : 0;
    // NOLINTEND(readability-implicit-bool-conversion)
  }
  return closed & node.other;
}

/// How many discs a move flips in an otherwise full line, by its place there and the mover's discs.
inline constexpr auto line_flips = [] {
  std::array<std::array<std::uint8_t, 256>, 8> made{};
  for (int place = 0; place < 8; ++place) {
    for (Bitboard own = 0; own < 256; ++own) {
      const Bitboard flipped = bitboard::flips(own & ~bit(place), ~own & 0xffU & ~bit(place), Square(place));
      made.at(place).at(own) = static_cast<std::uint8_t>(std::popcount(flipped));
    }
  }
  return made;
}();

/// Their number, where all other squares are full. A multiplication gathers each line into one byte.
[[gnu::always_inline]] inline int last_flips(Bitboard own, int square) {
  constexpr Bitboard column_a = 0x0101010101010101;
  const Rays& rays = rays_of[square];
  const auto diagonal = [&](std::size_t line) {
    return (own & (rays.up[line] | rays.down[line])) * column_a >> 56;
  };
  const auto& by_column = line_flips[square & 7];
  return by_column[own >> (square & 56) & 0xffU] + by_column[diagonal(1)] + by_column[diagonal(3)] +
         line_flips[square >> 3][(own >> (square & 7) & column_a) * 0x0102040810204080 >> 56];
}

}  // namespace othello::search
