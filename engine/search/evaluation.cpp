#include "engine/search/evaluation.hpp"

#include <cstring>

#include "engine/search/embedded.hpp"

namespace othello::search {
namespace {

/// From `Weights::layers_one` to `one`.
template <class Number>
void rescale(const Layers<std::int16_t>::Vector& from, std::array<Number, network_width>& to, int one) {
  std::ranges::transform(from, to.begin(), [one](int number) {
    static_assert(Weights::layers_one == 1 << 10);
    return static_cast<Number>(((number * one) + 512) >> 10);
  });
}

/// Half a layer, which fills a register of NEON or SSE2. `Sums` wrap round.
using Half = std::int16_t __attribute__((vector_size(network_width)));
using Sums = std::uint16_t __attribute__((vector_size(network_width)));

Half half_of(const Evaluation::Vector& vector, std::size_t from) {
  Half half;
  std::memcpy(&half, &vector[from], sizeof half);
  return half;
}

/// The sums of those shapes' rows, and of their mirror images'.
template <int First, int Last>
std::array<Half, 2> sums_of(const Evaluation& evaluation, const Inputs& inputs, int rotation,
                            std::size_t from) {
  Sums both{};
  Half high{};
#pragma GCC unroll 6
  for (int shape = First; shape < Last; ++shape) {
    const Half rows = half_of(evaluation.rows_of(inputs, rotation, shape), from);
    both += std::bit_cast<Sums>(rows);
    high += rows >> 8;
  }
  constexpr std::int16_t offsets = (Last - First) * Evaluation::low_offset;
  return {std::bit_cast<Half>(both - (std::bit_cast<Sums>(high) << 8)) - offsets, high};
}

}  // namespace

Evaluation::Evaluation(const Weights& weights) : rows(patterns::layout.rows) {
  const Layers<std::int16_t>& layers = weights.layers;
  for (int empties = 0; empties < Square::count; ++empties) {
    const auto& given = layers.phases.at(empties);
    Phase& phase = phases.at(empties);
    rescale(given.first_bias, phase.first_bias, Weights::rows_one);
    rescale(given.second_bias, phase.second_bias, 256);
    rescale(given.from_first, phase.from_first, Weights::layers_one);
    rescale(given.from_second, phase.from_second, Weights::layers_one);
  }
  for (int moves = 0; moves <= most_counted_moves; ++moves) {
    rescale(layers.own_mobility.at(moves), own_mobility.at(moves), Weights::rows_one);
    rescale(layers.other_mobility.at(moves), other_mobility.at(moves), Weights::rows_one);
  }
  for (int first = 0; first < network_width; ++first) {
    std::ranges::copy(layers.between.at(first), between.at(first).begin());
    for (int second = 0; second < network_width; ++second)
      between_pairs.at(first / 2).at(second).at(first % 2) = between.at(first).at(second);
  }
  for (std::size_t number = 0; const std::size_t image : patterns::mirror_images()) {
    const std::int8_t* low = &weights.rows[number * network_width];
    const std::int8_t* high = &weights.rows[image * network_width];
    Rows& both = rows[number++];
    for (int unit = 0; unit < network_width; ++unit)
      both[unit] = static_cast<std::int16_t>((high[unit] * 256) + low[unit] + low_offset);
  }
}

const Evaluation& Evaluation::trained() {
  static const Evaluation made(Weights::built_in());
  return made;
}

int Evaluation::fine(const Inputs& inputs) const {
  using namespace patterns;
  const Phase& phase = phases[inputs.empties];
  Vector first{};
  for (std::size_t from = 0; from < network_width; from += network_width / 2) {
    const Half bias = half_of(phase.first_bias, from) + half_of(own_mobility[inputs.own_moves], from) +
                      half_of(other_mobility[inputs.other_moves], from);
    std::array<std::array<Half, 2>, rotations> of_corner{};
    for (int corner = 0; corner < rotations; ++corner)
      of_corner[corner] = sums_of<0, corner_shapes>(*this, inputs, corner, from);
    Sums squares{};
    for (int edge = 0; edge < rotations; ++edge) {
      const auto of_edge = sums_of<corner_shapes, shape_count>(*this, inputs, edge, from);
      // An edge is seen from its own corner and, mirrored, from the next.
      for (int side = 0; side < 2; ++side) {
        Half sum = bias + of_edge[side] + of_corner[(edge + side) % rotations][side];
        sum = sum > 0 ? sum : 0;
        const auto input = std::bit_cast<Sums>(sum < most_input ? sum : most_input);
        squares += input * input >> square_shift;
      }
    }
    std::memcpy(&first[from], &squares, sizeof squares);
  }

  std::array<int, network_width> second{};
  for (int from = 0; from < network_width; ++from) {
#pragma GCC unroll 1
    for (int unit = 0; unit < network_width; ++unit) second[unit] += first[from] * between[from][unit];
  }
  int from_first = 0;
  int from_second = 0;
  for (int unit = 0; unit < network_width; ++unit) {
    from_first += first[unit] * phase.from_first[unit];
    from_second += std::clamp((second[unit] >> between_shift) + phase.second_bias[unit], 0, most_output) *
                   phase.from_second[unit];
  }
  return (from_first >> output_shift) + (from_second >> output_shift) + 1;
}

}  // namespace othello::search
