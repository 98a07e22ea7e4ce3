#pragma once

#include <immintrin.h>

#include "engine/search/heuristics.hpp"

namespace othello::search {

/// What a `Cpu` with AVX2 or more does for one node. It is a template so that each has its own copy, compiled
/// for its own instructions.
template <class Cpu>
struct X86 {  // NOLINT(bugprone-crtp-constructor-accessibility): it has no objects
  using Four = __m256i;

  static Four each(Bitboard bits) { return _mm256_set1_epi64x(static_cast<long long>(bits)); }
  static Four load(const void* lanes) { return _mm256_loadu_si256(static_cast<const Four*>(lanes)); }
  static Four up(Four bits, int times = 1) { return _mm256_sllv_epi64(bits, strides(times)); }
  static Four down(Four bits, int times = 1) { return _mm256_srlv_epi64(bits, strides(times)); }
  static Four strides(long long times) { return _mm256_set_epi64x(9 * times, 8 * times, 7 * times, times); }

  static Four where_any(Four test, Four bits) { return bits & ~_mm256_cmpeq_epi64(test, Four{}); }
  static Bitboard joined(Four bits) {
    const __m128i two = _mm256_castsi256_si128(bits) | _mm256_extracti128_si256(bits, 1);
    return _mm_cvtsi128_si64(two | _mm_unpackhi_epi64(two, two));
  }

  /// The four directions go in four lanes.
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

  /// As `flips_at`, in fewer instructions.
  static Bitboard flips(const Node& node, int square) {
    const Four own = each(node.own);
    const Four other = each(node.other);

    const Four ray_up = load(rays_of[square].up.data());
    const Four gaps = ray_up & ~other;
    const Four through_gap = (gaps ^ _mm256_add_epi64(gaps, each(~Bitboard{}))) & ray_up;

    const Four ray_down = load(rays_of[square].down.data());
    Four beyond = ray_down & ~other;
    beyond |= down(beyond);
    beyond |= down(beyond, 2);
    beyond |= down(beyond, 4);
    const Four run = ray_down & ~beyond;

    return joined(where_any(through_gap & own, through_gap & other) |
                  where_any(down(run) & (ray_down & own), run));
  }

  struct RowSums {
    Four low;
    Four high;
  };

  template <int First, int Last>
  [[gnu::always_inline]] static RowSums sums_of(const Evaluation& evaluation, const Inputs& inputs,
                                                int rotation) {
    Four both{};
    Four high{};
#pragma GCC unroll 6
    for (int shape = First; shape < Last; ++shape) {
      const Four rows = load(&evaluation.rows_of(inputs, rotation, shape));
      both = _mm256_add_epi16(both, rows);
      high = _mm256_add_epi16(high, _mm256_srai_epi16(rows, 8));
    }
    return {_mm256_sub_epi16(both, _mm256_slli_epi16(high, 8)), high};
  }

  static Four squared(Four sum) {
    const Four input =
        _mm256_min_epi16(_mm256_max_epi16(sum, Four{}), _mm256_set1_epi16(Evaluation::most_input));
    return _mm256_srli_epi16(_mm256_mullo_epi16(input, input), Evaluation::square_shift);
  }

  /// As `Evaluation::fine`.
  static int evaluate(const Evaluation& evaluation, const Inputs& inputs) {
    using namespace patterns;
    const Evaluation::Phase& phase = evaluation.phases[inputs.empties];
    const Four bias = _mm256_add_epi16(
        load(&phase.first_bias), _mm256_add_epi16(load(&evaluation.own_mobility[inputs.own_moves]),
                                                  load(&evaluation.other_mobility[inputs.other_moves])));
    const Four offsets = _mm256_set1_epi16(shape_count * Evaluation::low_offset);
    std::array<RowSums, rotations> of_corner{};
    for (int corner = 0; corner < rotations; ++corner)
      of_corner[corner] = sums_of<0, corner_shapes>(evaluation, inputs, corner);
    Four first{};
    for (int edge = 0; edge < rotations; ++edge) {
      const RowSums of_edge = sums_of<corner_shapes, shape_count>(evaluation, inputs, edge);
      const Four plain = _mm256_sub_epi16(_mm256_add_epi16(of_edge.low, of_corner[edge].low), offsets);
      const Four mirrored = _mm256_add_epi16(of_edge.high, of_corner[(edge + 1) % rotations].high);
      first = _mm256_add_epi16(first, _mm256_add_epi16(squared(_mm256_add_epi16(bias, plain)),
                                                       squared(_mm256_add_epi16(bias, mirrored))));
    }

    Four from_second{};
    for (std::size_t half = 0; half < network_width; half += network_width / 2) {
      Four second{};
      for (int pair = 0; pair < network_width / 2; ++pair) {
        const Four both = _mm256_permutevar8x32_epi32(first, _mm256_set1_epi32(pair));
        second =
            _mm256_add_epi32(second, _mm256_madd_epi16(both, load(&evaluation.between_pairs[pair][half])));
      }
      second = _mm256_add_epi32(_mm256_srai_epi32(second, Evaluation::between_shift),
                                load(&phase.second_bias[half]));
      second = _mm256_min_epi32(_mm256_max_epi32(second, Four{}), _mm256_set1_epi32(Evaluation::most_output));
      from_second = _mm256_add_epi32(from_second, _mm256_madd_epi16(second, load(&phase.from_second[half])));
    }
    const Four halves = _mm256_hadd_epi32(_mm256_madd_epi16(first, load(&phase.from_first)), from_second);
    const __m128i quarters =
        _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
    const __m128i sums = _mm_srai_epi32(_mm_hadd_epi32(quarters, quarters), Evaluation::output_shift);
    return _mm_cvtsi128_si32(sums) + _mm_extract_epi32(sums, 1) + 1;
  }
};

}  // namespace othello::search
