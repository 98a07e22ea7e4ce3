#include "engine/search/evaluation.hpp"

#include <cmath>
#include <stdexcept>

#include "engine/search/embedded.hpp"

namespace othello::search {
namespace {

constexpr std::string_view signature = "othello weights 1\n";

}  // namespace

Weights::Blend Weights::blend_at(float empties) {
  constexpr float first_anchor = 4;
  constexpr float plies_apart = 8;
  const float place = std::clamp((empties - first_anchor) / plies_apart, 0.0F, float{anchors - 1});
  const int first = std::min(static_cast<int>(place), anchors - 2);
  return {first, place - static_cast<float>(first)};
}

Weights Weights::read(std::string_view bytes) {
  Weights weights;
  if (!bytes.starts_with(signature) ||
      bytes.size() != signature.size() + weights.bias.size() + weights.values.size()) {
    throw std::runtime_error("this is not a whole weights file, as othello-engine train writes them");
  }
  bytes.remove_prefix(signature.size());
  std::ranges::copy(bytes.substr(0, weights.bias.size()), weights.bias.begin());
  std::ranges::copy(bytes.substr(weights.bias.size()), weights.values.begin());
  return weights;
}

std::string Weights::write() const {
  std::string bytes(signature);
  bytes.append(bias.begin(), bias.end());
  bytes.append(values.begin(), values.end());
  return bytes;
}

Evaluation::Evaluation(const Weights& weights) {
  std::ranges::copy(weights.bias, bias_.begin());
  constexpr int phases = Square::count / plies_a_phase;
  tables_.resize(std::size_t{phases} * patterns::layout.size);
  auto cell = tables_.begin();
  for (int phase = 0; phase < phases; ++phase) {
    const auto [first, lean] = Weights::blend_at((static_cast<float>(phase) + 0.375F) * plies_a_phase);
    // In whole numbers, so that every machine gets the same tables.
    const int sixteenths = static_cast<int>(std::lround(lean * 16));
    for (const int weight : patterns::sharing().weight_of) {
      const std::int8_t* pair = &weights.values[(std::size_t{Weights::anchors} * weight) + first];
      *cell++ = static_cast<std::int8_t>(((pair[0] * (16 - sixteenths)) + (pair[1] * sixteenths) + 8) >> 4);
    }
  }
}

const Evaluation& Evaluation::trained() {
  static const Evaluation made(Weights::read(embedded::weights()));
  return made;
}

}  // namespace othello::search
