#include "engine/search/patterns.hpp"

#include <algorithm>

namespace othello::search::patterns {
namespace {

/// For each digit of `shape`, what its mirror image is worth. Every shape is symmetrical about the middle of
/// the board or one of its diagonals.
std::vector<int> mirrored_worths(const Shape& shape) {
  using Mirror = Square (*)(Square);
  constexpr std::array<Mirror, 3> mirrors{
      [](Square square) { return Square(7 - square.column(), square.row()); },
      [](Square square) { return Square(7 - square.row(), 7 - square.column()); },
      [](Square square) { return Square(square.row(), square.column()); },
  };
  std::vector<int> worths;
  for (const Mirror mirror : mirrors) {
    worths.clear();
    for (int digit = 0; digit < shape.length(); ++digit) {
      for (int image = 0, worth = 1; image < shape.length(); ++image, worth *= 3) {
        if (shape.square(image) == mirror(shape.square(digit))) worths.push_back(worth);
      }
    }
    if (std::ssize(worths) == shape.length()) break;
  }
  return worths;
}

Sharing make_sharing() {
  Sharing made;
  for (const Shape& shape : shapes) {
    const std::size_t offset = made.weight_of.size();
    const std::vector<int> worths = mirrored_worths(shape);
    for (int contents = 0; contents < shape.contents(); ++contents) {
      int image = 0;
      int rest = contents;
      for (const int worth : worths) {
        image += rest % 3 * worth;
        rest /= 3;
      }
      const int weight = image < contents ? made.weight_of[offset + image] : made.weights++;
      made.weight_of.push_back(weight);
    }
  }
  return made;
}

}  // namespace

const Sharing& sharing() {
  static const Sharing made = make_sharing();
  return made;
}

}  // namespace othello::search::patterns
