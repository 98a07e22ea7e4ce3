#include "engine/search/weights.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace othello::search {
namespace {

constexpr std::string_view weights_signature = "othello weights 2\n";

using FlatLayers = Layers<std::int16_t>::Flat;

}  // namespace

Weights Weights::read(std::string_view bytes) {
  if (bytes.starts_with("othello weights 1\n"))
    throw std::runtime_error("these weights are for the evaluation of version 1.0: train them again");
  Weights weights;
  FlatLayers flat{};
  const auto refuse = [] {
    throw std::runtime_error("this is not a whole weights file, as othello-engine train writes them");
  };
  if (!bytes.starts_with(weights_signature) ||
      bytes.size() != weights_signature.size() + sizeof flat + weights.rows.size())
    refuse();
  bytes.remove_prefix(weights_signature.size());
  for (std::int16_t& number : flat) {
    number = static_cast<std::int16_t>(static_cast<std::uint8_t>(bytes[0]) |
                                       (static_cast<std::uint8_t>(bytes[1]) << 8));
    if (std::abs(number) > layers_limit) refuse();
    bytes.remove_prefix(2);
  }
  weights.layers = std::bit_cast<Layers<std::int16_t>>(flat);
  std::ranges::copy(bytes, weights.rows.begin());
  return weights;
}

std::string Weights::write() const {
  std::string bytes(weights_signature);
  for (const std::int16_t number : std::bit_cast<FlatLayers>(layers))
    bytes.append({static_cast<char>(number), static_cast<char>(number >> 8)});
  bytes.append(rows.begin(), rows.end());
  return bytes;
}

}  // namespace othello::search
