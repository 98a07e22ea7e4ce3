// The same search, compiled for AVX2.
//
// Compiler flags would also compile shared inline functions for AVX2, and the linker might then hand those to
// the portable search. So the instructions are switched on below the includes, for templates of `Avx2` alone.

#include "engine/search/tree.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include "engine/search/heuristics.hpp"

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,bmi,bmi2,lzcnt,popcnt"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx2,bmi,bmi2,lzcnt,popcnt")
#endif

#include "engine/search/midgame.hpp"
#include "engine/search/x86.hpp"

namespace othello::search {
namespace {

/// As `Portable`, in tree.cpp.
struct Avx2 : X86<Avx2> {
  static constexpr int width = 4;
  using Boards = Bitboard __attribute__((vector_size(width * sizeof(Bitboard))));

  static Boards lane_numbers() { return Boards{0, 1, 2, 3}; }

  static Boards count(Boards boards) {
    const Four in_nibble =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    constexpr Bitboard nibbles = 0x0f0f0f0f0f0f0f0f;
    const Four low = _mm256_shuffle_epi8(in_nibble, reinterpret_cast<Four>(boards & nibbles));
    const Four high = _mm256_shuffle_epi8(in_nibble, reinterpret_cast<Four>(boards >> 4 & nibbles));
    return reinterpret_cast<Boards>(_mm256_sad_epu8(low + high, Four{}));
  }

  static Boards take_squares(Bitboard& rest) {
    const Bitboard second = rest & (rest - 1);
    const Bitboard third = second & (second - 1);
    const Bitboard fourth = third & (third - 1);
    const Boards from{std::exchange(rest, fourth & (fourth - 1)), second, third, fourth};
    return from & -from;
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
