#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "engine/search/large_pages.hpp"
#include "engine/search/weights.hpp"

namespace othello::search {

/// What the evaluation is told of a node.
struct Inputs {
  patterns::Lanes contents{};
  int empties = 0;
  int own_moves = 0;
  int other_moves = 0;

  [[gnu::always_inline]] static Inputs of(const patterns::Features& features, int empties, Bitboard own_moves,
                                          Bitboard other_moves) {
    return {features.contents(), empties, std::min(std::popcount(own_moves), most_counted_moves),
            std::min(std::popcount(other_moves), most_counted_moves)};
  }
  static Inputs of(const Node& node) {
    return of(patterns::Features::of(node), node.empties(), node.moves().bits,
              node.after_pass().moves().bits);
  }
};

/// Guesses a position's final margin. It holds the weights as the processor reads them fastest, and works in
/// whole numbers, so that every machine agrees. It never changes, so threads can share one.
struct Evaluation {
  static constexpr int units_a_disc = 8;

  // The fixed point. The first layer's inputs count in 64ths, and both layers' outputs in 256ths.
  static constexpr int most_input = (first_layer_ceiling * Weights::rows_one) - 1;
  static constexpr int square_shift = 4;
  static constexpr int between_shift = 10;
  static constexpr int most_output = 32767;
  static constexpr int output_shift = 12;

  struct alignas(32) Vector : std::array<std::int16_t, network_width> {};
  /// A pattern's row in the low bytes, plus `low_offset` so that they have no sign, and its mirror image's in
  /// the high bytes. A sum of these, less the sum of their high bytes, leaves that of the low ones.
  using Rows = Vector;
  static constexpr int low_offset = 128;
  struct alignas(32) Pairs : std::array<std::array<std::int16_t, 2>, network_width> {};

  struct Phase {
    Vector first_bias;
    Vector from_first;
    alignas(32) std::array<std::int32_t, network_width> second_bias;
    alignas(32) std::array<std::int32_t, network_width> from_second;
  };

  explicit Evaluation(const Weights& weights);
  /// With the weights that are compiled in. The first call unpacks them, into 7 MB.
  static const Evaluation& trained();

  /// In `units_a_disc`.
  int fine(const Inputs& inputs) const;

  /// In discs. Only a wipe-out that was really seen scores 64.
  static int in_discs(int fine) {
    static_assert(units_a_disc == 8);
    return std::clamp((fine + 4) >> 3, 1 - best_score, best_score - 1);
  }

  [[gnu::always_inline]] const Rows& rows_of(const Inputs& inputs, int rotation, int shape) const {
    return (rows.data() +
            patterns::layout.offsets[shape])[inputs.contents[(rotation * patterns::shape_count) + shape]];
  }

  std::array<Phase, Square::count> phases{};
  std::array<Vector, most_counted_moves + 1> own_mobility{};
  std::array<Vector, most_counted_moves + 1> other_mobility{};
  std::array<Vector, network_width> between{};
  /// The same for two units of the first layer at a time, as AVX2 multiplies them.
  std::array<Pairs, network_width / 2> between_pairs{};
  LargeVector<Rows> rows;
};

}  // namespace othello::search
