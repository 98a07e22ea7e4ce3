#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/search/node.hpp"

/// The groups of squares that the evaluation looks at. Each is a shape in one of its rotations, and its
/// contents, read as a number in base 3, pick a weight from that shape's table.
namespace othello::search::patterns {

struct Shape {
  std::string_view squares;
  int rotations = 4;

  constexpr int length() const { return static_cast<int>(squares.size() / 2); }
  constexpr Square square(int digit) const {
    return Square::parse(squares.substr(std::size_t{2} * digit, 2)).value_or(Square());
  }
  constexpr int contents() const {
    int count = 1;
    for (int digit = 0; digit < length(); ++digit) count *= 3;
    return count;
  }
};

inline constexpr auto shapes = std::to_array<Shape>({
    {"a1b1c1a2b2c2a3b3c3"},
    {"a5a4a3a2a1b2b1c1d1e1"},
    {"b2a1b1c1d1e1f1g1h1g2"},
    {"a1c1d1c2d2e2f2e1f1h1"},
    {"a2b2c2d2e2f2g2h2"},
    {"a3b3c3d3e3f3g3h3"},
    {"a4b4c4d4e4f4g4h4"},
    {"a1b2c3d4e5f6g7h8", 2},
    {"b1c2d3e4f5g6h7"},
    {"c1d2e3f4g5h6"},
    {"d1e2f3g4h5"},
    {"e1f2g3h4"},
});

inline constexpr int count = 46;
/// One number for each pattern, padded to whole vector registers.
struct alignas(32) Lanes : std::array<std::uint16_t, 48> {};

struct Layout {
  /// Where each pattern's table starts.
  std::array<int, count> offsets{};
  /// What a square is worth as a digit of each pattern; 0 where it is no part of it.
  std::array<Lanes, Square::count> digits{};
  /// Of all tables together.
  int size = 0;
};

inline constexpr Layout layout = [] {
  Layout made;
  int pattern = 0;
  for (const Shape& shape : shapes) {
    for (int rotation = 0; rotation < shape.rotations; ++rotation, ++pattern) {
      made.offsets.at(pattern) = made.size;
      for (int digit = 0, worth = 1; digit < shape.length(); ++digit, worth *= 3) {
        Square square = shape.square(digit);
        for (int turn = 0; turn < rotation; ++turn) square = Square(7 - square.row(), square.column());
        made.digits.at(square.index())[pattern] = static_cast<std::uint16_t>(worth);
      }
    }
    made.size += shape.contents();
  }
  return made;
}();

/// A node's patterns. The two sides are kept apart, so that changing sides costs nothing.
struct Features {
  Lanes own;
  Lanes other;

  static Lanes sum(Bitboard discs) {
    Lanes total{};
    for (const Square square : Squares{discs}) {
      const Lanes& digits = layout.digits[square.index()];
      for (std::size_t lane = 0; lane < total.size(); ++lane) total[lane] += digits[lane];
    }
    return total;
  }

  static Features of(const Node& node) { return {sum(node.own), sum(node.other)}; }

  [[gnu::always_inline]] Features after(int square, Bitboard flipped) const {
    const Lanes turned = sum(flipped);
    const Lanes& placed = layout.digits[square];
    Features next = after_pass();
    for (std::size_t lane = 0; lane < own.size(); ++lane) {
      next.own[lane] -= turned[lane];
      next.other[lane] += static_cast<std::uint16_t>(turned[lane] + placed[lane]);
    }
    return next;
  }

  Features after_pass() const { return {other, own}; }

  /// Each pattern's place in its own table.
  Lanes contents() const {
    Lanes all = own;
    for (std::size_t lane = 0; lane < all.size(); ++lane)
      all[lane] += static_cast<std::uint16_t>(2 * other[lane]);
    return all;
  }
};

/// A pattern and its mirror image share one weight.
struct Sharing {
  /// For each place in the tables, the number of its weight.
  std::vector<int> weight_of;
  int weights = 0;
};

const Sharing& sharing();

}  // namespace othello::search::patterns
