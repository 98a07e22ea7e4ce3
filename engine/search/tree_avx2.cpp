// The same search, compiled for AVX2.
//
// Compiler flags would also compile shared inline functions for AVX2, and the linker might then hand those to
// the portable search. So the instructions are switched on below the includes, for templates of `Avx2` alone.

#include "engine/search/tree.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include "engine/search/heuristics.hpp"

namespace othello::search {
namespace {

constexpr std::array steps{1, 7, 8, 9};

struct alignas(32) Rays {
  /// Toward higher and lower squares, for each of `steps`.
  std::array<Bitboard, 4> up;
  std::array<Bitboard, 4> down;
  std::array<Bitboard, 4> both;
};

constexpr auto rays = [] {
  std::array<Rays, Square::count> made{};
  for (int from = 0; from < Square::count; ++from) {
    for (std::size_t lane = 0; lane < steps.size(); ++lane) {
      const int step = steps.at(lane);
      for (int to = from + step; to < Square::count && (around(bit(to - step)) & bit(to)) != 0; to += step) {
        made.at(from).up.at(lane) |= bit(to);
        made.at(to).down.at(lane) |= bit(from);
        made.at(from).both.at(lane) |= bit(to);
        made.at(to).both.at(lane) |= bit(from);
      }
    }
  }
  return made;
}();

/// How many discs a move flips in an otherwise full line, by its place there and the mover's discs.
constexpr auto line_flips = [] {
  std::array<std::array<std::uint8_t, 256>, 8> made{};
  for (int place = 0; place < 8; ++place) {
    for (Bitboard own = 0; own < 256; ++own) {
      const Bitboard flipped = bitboard::flips(own & ~bit(place), ~own & 0xffU & ~bit(place), Square(place));
      made.at(place).at(own) = static_cast<std::uint8_t>(std::popcount(flipped));
    }
  }
  return made;
}();

}  // namespace
}  // namespace othello::search

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,lzcnt,popcnt")
#endif

#include "engine/search/midgame.hpp"

namespace othello::search {
namespace {

/// The four directions go in four lanes.
struct Avx2 {
  using Four = __m256i;

  static Four each(Bitboard bits) { return _mm256_set1_epi64x(static_cast<long long>(bits)); }
  static Four load(const Bitboard* lanes) { return _mm256_loadu_si256(reinterpret_cast<const Four*>(lanes)); }
  static Four up(Four bits, int times = 1) { return _mm256_sllv_epi64(bits, strides(times)); }
  static Four down(Four bits, int times = 1) { return _mm256_srlv_epi64(bits, strides(times)); }
  static Four strides(long long times) { return _mm256_set_epi64x(9 * times, 8 * times, 7 * times, times); }
  static Four where_any(Four test, Four bits) { return bits & ~_mm256_cmpeq_epi64(test, Four{}); }
  static Bitboard joined(Four bits) {
    const __m128i two = _mm256_castsi256_si128(bits) | _mm256_extracti128_si256(bits, 1);
    return _mm_cvtsi128_si64(two | _mm_unpackhi_epi64(two, two));
  }

  /// As `bitboard::legal_moves`.
  static Bitboard moves(const Node& node) {
    constexpr long long inner = 0x7e7e7e7e7e7e7e7e;
    const Four own = each(node.own);
    const Four open = each(node.other) & _mm256_set_epi64x(inner, -1, inner, inner);
    const Four pairs_up = open & up(open);
    const Four pairs_down = down(pairs_up);
    Four rising = open & up(own);
    Four falling = open & down(own);
    rising |= open & up(rising);
    falling |= open & down(falling);
    for (int twice = 0; twice < 2; ++twice) {
      rising |= pairs_up & up(rising, 2);
      falling |= pairs_down & down(falling, 2);
    }
    return joined(up(rising) | down(falling)) & node.empty();
  }

  /// On each ray, the run of opposing discs ends at the first square that holds none.
  static Bitboard flips(const Node& node, int square) {
    const Four own = each(node.own);
    const Four other = each(node.other);

    const Four ray_up = load(rays[square].up.data());
    const Four gaps = ray_up & ~other;
    const Four through_gap = (gaps ^ _mm256_add_epi64(gaps, each(~Bitboard{}))) & ray_up;

    const Four ray_down = load(rays[square].down.data());
    Four beyond = ray_down & ~other;
    beyond |= down(beyond);
    beyond |= down(beyond, 2);
    beyond |= down(beyond, 4);
    const Four run = ray_down & ~beyond;

    return joined(where_any(through_gap & own, through_gap & other) |
                  where_any(down(run) & (ray_down & own), run));
  }

  /// Four nodes go in the lanes, and each direction in a register of its own.
  static void moves_of_four(const Bitboard* owns, const Bitboard* others, Bitboard* moves) {
    const Four own = load(owns);
    const Four other = load(others);
    const Four inner = other & each(0x7e7e7e7e7e7e7e7e);
    const Four found =
        along<1>(own, inner) | along<7>(own, inner) | along<8>(own, other) | along<9>(own, inner);
    _mm256_storeu_si256(reinterpret_cast<Four*>(moves), found & ~(own | other));
  }

  template <int Step>
  static Four along(Four own, Four open) {
    const Four pairs_up = open & _mm256_slli_epi64(open, Step);
    const Four pairs_down = _mm256_srli_epi64(pairs_up, Step);
    Four rising = open & _mm256_slli_epi64(own, Step);
    Four falling = open & _mm256_srli_epi64(own, Step);
    rising |= open & _mm256_slli_epi64(rising, Step);
    falling |= open & _mm256_srli_epi64(falling, Step);
    for (int twice = 0; twice < 2; ++twice) {
      rising |= pairs_up & _mm256_slli_epi64(rising, 2 * Step);
      falling |= pairs_down & _mm256_srli_epi64(falling, 2 * Step);
    }
    return _mm256_slli_epi64(rising, Step) | _mm256_srli_epi64(falling, Step);
  }

  /// All other squares are full. A column or a diagonal has one square a row, so its rows' bytes make a line.
  static int last_flips(Bitboard own, int square) {
    const Four in_lines = each(own) & load(rays[square].both.data());
    const auto lines =
        static_cast<unsigned>(_mm256_movemask_epi8(_mm256_sub_epi8(Four{}, in_lines) | in_lines));
    const auto& by_row = line_flips[square >> 3];
    return line_flips[square & 7][own >> (square & 56) & 0xffU] + by_row[lines >> 8 & 0xffU] +
           by_row[lines >> 16 & 0xffU] + by_row[lines >> 24];
  }
};

}  // namespace
}  // namespace othello::search

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif

std::unique_ptr<othello::search::Tree> othello::search::make_avx2_tree(
    [[maybe_unused]] Workspace& workspace) {
#ifdef __x86_64__
  return std::make_unique<Midgame<Avx2>>(workspace);
#else
  return nullptr;
#endif
}
