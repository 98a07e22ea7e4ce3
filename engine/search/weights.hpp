#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/search/patterns.hpp"

/// The evaluation is a small neural network; docs/engine.md describes it, and its file.
namespace othello::search {

/// Of each layer.
inline constexpr int network_width = 16;
/// More legal moves than this count as this many.
inline constexpr int most_counted_moves = 31;
/// The network's output of 1, in discs.
inline constexpr int discs_an_output = 8;
/// Where the units of the first layer stop growing.
inline constexpr int first_layer_ceiling = 4;

/// All of the network but the patterns' rows.
template <class Number>
struct Layers {
  using Vector = std::array<Number, network_width>;

  struct Phase {
    Vector first_bias;
    Vector second_bias;
    /// What each layer's units add to the output.
    Vector from_first;
    Vector from_second;
  };

  /// By the number of empty squares.
  std::array<Phase, Square::count> phases;
  /// Added to the first layer, by the number of legal moves.
  std::array<Vector, most_counted_moves + 1> own_mobility;
  std::array<Vector, most_counted_moves + 1> other_mobility;
  /// What each unit of the first layer adds to the second.
  std::array<Vector, network_width> between;

  /// The same numbers in one line, for `std::bit_cast`.
  using Flat = std::array<Number, std::size_t{network_width} *
                                      ((4 * Square::count) + (2 * (most_counted_moves + 1)) + network_width)>;
};

/// What training produces, in fixed point.
struct Weights {
  static constexpr int layers_one = 1024;
  /// Keeps the evaluation's sums within 32 bits.
  static constexpr int layers_limit = 4000;
  static constexpr int rows_one = 64;

  Layers<std::int16_t> layers{};
  /// `network_width` for each row of `patterns::layout`.
  std::vector<std::int8_t> rows =
      std::vector<std::int8_t>(std::size_t{network_width} * patterns::layout.rows);

  /// Throws `std::runtime_error` if `bytes` are not a weights file.
  static Weights read(std::string_view bytes);
  static Weights built_in();
  std::string write() const;
};

}  // namespace othello::search
