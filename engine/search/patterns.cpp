#include "engine/search/patterns.hpp"

namespace othello::search::patterns {
namespace {

/// For each digit of a shape, what its mirror image is worth.
std::vector<int> mirrored_worths(int number) {
  const Shape& shape = shapes.at(number);
  std::vector<int> worths;
  for (int digit = 0; digit < shape.length(); ++digit) {
    const Square square = shape.square(digit);
    const Square image = number < corner_shapes ? Square(square.row(), square.column())
                                                : Square(7 - square.column(), square.row());
    worths.push_back(layout.digits.at(image.index()).at(number));
  }
  return worths;
}

}  // namespace

const std::vector<int>& mirror_images() {
  static const std::vector<int> made = [] {
    std::vector<int> images;
    for (int number = 0; number < shape_count; ++number) {
      const std::vector<int> worths = mirrored_worths(number);
      for (int contents = 0; contents < shapes.at(number).contents(); ++contents) {
        int image = layout.offsets.at(number);
        for (int rest = contents; const int worth : worths) {
          image += rest % 3 * worth;
          rest /= 3;
        }
        images.push_back(image);
      }
    }
    return images;
  }();
  return made;
}

}  // namespace othello::search::patterns
