#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/search/node.hpp"

/// The groups of squares that the evaluation looks at. Each is a shape in one of its four rotations, and its
/// contents, read as a number in base 3, pick a row of that shape's table.
namespace othello::search::patterns {

struct Shape {
  std::string_view squares;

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

/// The first `corner_shapes` belong to a1, and are symmetrical about its diagonal. The others belong to the
/// edge from a1 to h1, and are symmetrical about its middle.
inline constexpr auto shapes = std::to_array<Shape>({
    {"a1b1c1a2b2c2a3b3c3"},
    {"a5a4a3a2a1b2b1c1d1e1"},
    {"a1b2c3d4e5f6g7h8"},
    {"a7b6c5d4e3f2g1"},
    {"a6b5c4d3e2f1"},
    {"a5b4c3d2e1"},
    {"b2a1b1c1d1e1f1g1h1g2"},
    {"a1c1d1c2d2e2f2e1f1h1"},
    {"a2b2c2d2e2f2g2h2"},
    {"a3b3c3d3e3f3g3h3"},
    {"a4b4c4d4e4f4g4h4"},
});
inline constexpr int shape_count = shapes.size();
inline constexpr int corner_shapes = 6;
/// A rotation takes a1 to h1, so each edge runs from its own corner to the next rotation's.
inline constexpr int rotations = 4;
inline constexpr int count = rotations * shape_count;

/// One number for each pattern, a rotation after the other, padded to whole vector registers.
struct alignas(32) Lanes : std::array<std::uint16_t, 48> {};

struct Layout {
  /// Each shape's first row.
  std::array<int, shape_count> offsets{};
  /// What a square is worth as a digit of each pattern; 0 where it is no part of it.
  std::array<Lanes, Square::count> digits{};
  /// Of all tables together.
  int rows = 0;
};

inline constexpr Layout layout = [] {
  Layout made;
  for (int number = 0; const Shape& shape : shapes) {
    for (int digit = 0, worth = 1; digit < shape.length(); ++digit, worth *= 3) {
      Square square = shape.square(digit);
      for (int rotation = 0; rotation < rotations; ++rotation) {
        made.digits.at(square.index())[(rotation * shape_count) + number] = static_cast<std::uint16_t>(worth);
        square = Square(7 - square.row(), square.column());
      }
    }
    made.offsets.at(number++) = made.rows;
    made.rows += shape.contents();
  }
  return made;
}();

/// A node's patterns. The two sides are kept apart, so that changing sides costs nothing.
struct Features {
  Lanes own;
  Lanes other;

  [[gnu::always_inline]] static Lanes sum(Bitboard discs) {
    Lanes total{};
    for (const Square square : Squares{discs}) {
      const Lanes& digits = layout.digits[square.index()];
      for (std::size_t lane = 0; lane < total.size(); ++lane) total[lane] += digits[lane];
    }
    return total;
  }

  [[gnu::always_inline]] static Features of(const Node& node) { return {sum(node.own), sum(node.other)}; }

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

  [[gnu::always_inline]] Features after_pass() const { return {other, own}; }

  /// Each pattern's row in its own table.
  [[gnu::always_inline]] Lanes contents() const {
    Lanes all = own;
    for (std::size_t lane = 0; lane < all.size(); ++lane)
      all[lane] += static_cast<std::uint16_t>(2 * other[lane]);
    return all;
  }
};

/// For each row of the tables, that of its mirror image.
const std::vector<int>& mirror_images();

}  // namespace othello::search::patterns
