// The same search, compiled for AVX-512 in the way that tree_avx2.cpp explains.

#include "engine/search/tree.hpp"

#ifdef __x86_64__

#include <immintrin.h>

#include "engine/search/heuristics.hpp"

#ifdef __clang__
#pragma clang attribute push(                                                                           \
    __attribute__((target(                                                                              \
        "avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq,avx512vbmi2"))), \
    apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target( \
    "avx2,bmi,bmi2,lzcnt,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq,avx512vbmi2")
#endif

#include "engine/search/midgame.hpp"
#include "engine/search/x86.hpp"

namespace othello::search {
namespace {

/// As `Portable`, in tree.cpp.
struct Avx512 : X86<Avx512> {
  static constexpr int width = 8;
  using Boards = Bitboard __attribute__((vector_size(width * sizeof(Bitboard))));

  static Boards lane_numbers() { return Boards{0, 1, 2, 3, 4, 5, 6, 7}; }

  static Boards count(Boards boards) {
    return reinterpret_cast<Boards>(_mm512_popcnt_epi64(reinterpret_cast<__m512i>(boards)));
  }

  static Boards take_squares(Bitboard& rest) {
    // Each byte holds its own number.
    const Boards numbers = 0x0706050403020100 + (lane_numbers() * 0x0808080808080808);
    const __m512i packed =
        _mm512_mask_compress_epi8(_mm512_set1_epi8(Square::count), rest, reinterpret_cast<__m512i>(numbers));
    rest ^= _pdep_u64(0xff, rest);
    constexpr __mmask8 all = 0xff;
    const __m512i squares = _mm512_maskz_cvtepu8_epi64(all, __m128i{packed[0], packed[1]});
    // A shift by 64 leaves nothing.
    return reinterpret_cast<Boards>(_mm512_maskz_sllv_epi64(all, _mm512_set1_epi64(1), squares));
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

std::unique_ptr<othello::search::Tree> othello::search::make_avx512_tree(
    [[maybe_unused]] Workspace& workspace) {
#ifdef __x86_64__
  return std::make_unique<Midgame<Avx512>>(workspace);
#else
  return nullptr;
#endif
}
