#include "engine/search/model.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace othello::search {
namespace {

/// The compiler's own vector, whose operators work on each unit in a fixed order on every processor.
using Units =
    float __attribute__((vector_size(network_width * sizeof(float)), aligned(sizeof(float)), may_alias));

Units& units(Layers<float>::Vector& vector) {
  return *reinterpret_cast<Units*>(vector.data());
}

float total(const Units& all) {
  std::array<float, network_width / 4> quarters{};
  for (int unit = 0; unit < network_width; ++unit) quarters[unit % 4] += all[unit];
  return (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]);
}

template <class Number>
Number fixed(float number, int one, int limit) {
  const auto most = static_cast<float>(limit);
  const float scaled = std::clamp(number * static_cast<float>(one), -most, most);
  return static_cast<Number>(scaled + std::copysign(0.5F, scaled));
}

}  // namespace

Model::Model(Dice& dice) {
  const auto within = [&](double most) { return static_cast<float>(most * ((2 * dice.fraction()) - 1)); };
  Layers<float>::Phase phase{};
  for (int unit = 0; unit < network_width; ++unit) {
    const float sign = unit % 2 == 0 ? 1 : -1;
    phase.first_bias[unit] = 0.4F + within(0.1);
    phase.from_first[unit] = sign * (0.2F + within(0.05));
    phase.from_second[unit] = sign * 0.2F;
    for (float& weight : layers_.between[unit]) weight = within(0.17);
  }
  layers_.phases.fill(phase);
  for (Vector& row : rows_) {
    for (float& weight : row) weight = within(0.005);
  }
}

Model::Prepared Model::prepare(const Node& node) {
  using namespace patterns;
  Prepared prepared{Inputs::of(node)};
  for (int rotation = 0; rotation < rotations; ++rotation) {
    for (int shape = 0; shape < shape_count; ++shape) {
      const int row = layout.offsets[shape] + prepared.inputs.contents[(rotation * shape_count) + shape];
      // A corner's mirror image is seen from the edge before it.
      const int edge = shape < corner_shapes ? (rotation + rotations - 1) % rotations : rotation;
      __builtin_prefetch(prepared.rows[rotation][shape] = &rows_[row]);
      __builtin_prefetch(prepared.rows[rotations + edge][shape] = &rows_[mirror_images_[row]]);
    }
  }
  return prepared;
}

float Model::step(const Prepared& prepared, float label, float rate) {
  // Every sample moves the layers, and only a few move any one row.
  constexpr float layers_share = 0.04F;
  constexpr float largest_error = 3;
  const Units zero{};
  const Units ceiling = zero + float{first_layer_ceiling};
  Layers<float>::Phase& phase = layers_.phases[prepared.inputs.empties];
  Units& own_mobility = units(layers_.own_mobility[prepared.inputs.own_moves]);
  Units& other_mobility = units(layers_.other_mobility[prepared.inputs.other_moves]);

  std::array<Vector, views> inputs{};
  Units first{};
  for (int view = 0; view < views; ++view) {
    Units sum = units(phase.first_bias) + own_mobility + other_mobility;
    for (Vector* row : prepared.rows[view]) sum += units(*row);
    sum = sum > zero ? sum : zero;
    sum = sum < ceiling ? sum : ceiling;
    first += sum * sum;
    units(inputs[view]) = sum;
  }
  Units second = units(phase.second_bias);
  for (int unit = 0; unit < network_width; ++unit) second += units(layers_.between[unit]) * first[unit];
  second = second > zero ? second : zero;
  const float error = (label / discs_an_output) -
                      total((first * units(phase.from_first)) + (second * units(phase.from_second)));

  const float pull = std::clamp(error, -largest_error, largest_error) * rate;
  const Units second_pull = second > zero ? units(phase.from_second) * pull : zero;
  Units first_pull = units(phase.from_first) * pull;
  for (int unit = 0; unit < network_width; ++unit) {
    first_pull[unit] += total(units(layers_.between[unit]) * second_pull);
    units(layers_.between[unit]) += second_pull * (first[unit] * layers_share);
  }
  units(phase.from_first) += first * (pull * layers_share);
  units(phase.from_second) += second * (pull * layers_share);
  units(phase.second_bias) += second_pull * layers_share;
  Units bias_pull{};
  for (int view = 0; view < views; ++view) {
    const Units row_pull = 2 * units(inputs[view]) * first_pull;
    for (Vector* row : prepared.rows[view]) units(*row) += row_pull;
    bias_pull += row_pull * layers_share;
  }
  units(phase.first_bias) += bias_pull;
  own_mobility += bias_pull;
  other_mobility += bias_pull;
  return error * discs_an_output;
}

double Model::learn(std::span<const Sample> samples, float rate) {
  double squared_errors = 0;
  // The next sample's rows come from memory while this one is learnt.
  std::array<Prepared, 2> prepared{};
  for (std::size_t index = 0; index <= samples.size(); ++index) {
    if (index < samples.size()) prepared[index % 2] = prepare(samples[index].node);
    if (index == 0) continue;
    const double error = step(prepared[(index - 1) % 2], samples[index - 1].label, rate);
    squared_errors += error * error;
  }
  return squared_errors;
}

Weights Model::rounded() const {
  Layers<std::int16_t>::Flat flat{};
  std::ranges::transform(std::bit_cast<Layers<float>::Flat>(layers_), flat.begin(), [](float number) {
    return fixed<std::int16_t>(number, Weights::layers_one, Weights::layers_limit);
  });
  Weights weights{std::bit_cast<Layers<std::int16_t>>(flat)};
  auto next = weights.rows.begin();
  for (const Vector& row : rows_) {
    next = std::ranges::transform(row, next, [](float number) {
             return fixed<std::int8_t>(number, Weights::rows_one, 127);
           }).out;
  }
  return weights;
}

}  // namespace othello::search
