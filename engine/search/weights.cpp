#include "engine/search/weights.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

#define ZLIB_CONST
#include <zlib.h>

#include "engine/search/embedded.hpp"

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

Weights Weights::built_in() {
  constexpr int with_gzip_header = 16 + MAX_WBITS;
  const std::string_view packed = embedded::packed_weights();
  std::string bytes(weights_signature.size() + sizeof(FlatLayers) + Weights().rows.size(), '\0');
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                  .avail_in = static_cast<uInt>(packed.size()),
                  .next_out = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_out = static_cast<uInt>(bytes.size())};
  const bool is_whole =
      inflateInit2(&stream, with_gzip_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole) throw std::runtime_error("the built-in weights cannot be unpacked");
  return read(bytes);
}

std::string Weights::write() const {
  std::string bytes(weights_signature);
  for (const std::int16_t number : std::bit_cast<FlatLayers>(layers))
    bytes.append({static_cast<char>(number), static_cast<char>(number >> 8)});
  bytes.append(rows.begin(), rows.end());
  return bytes;
}

}  // namespace othello::search
