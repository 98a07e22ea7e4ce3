#pragma once

#include <array>
#include <span>

#include "engine/search/dice.hpp"
#include "engine/search/evaluation.hpp"

namespace othello::search {

/// A position, and the final margin that the evaluation should guess for it.
struct Sample {
  Node node;
  float label = 0;
};

/// The evaluation's network as it is being learnt, in floating point.
class Model {
 public:
  explicit Model(Dice& dice);

  /// One step of gradient descent for each sample. Returns the sum of their squared errors, in discs.
  double learn(std::span<const Sample> samples, float rate);
  Weights rounded() const;

 private:
  using Vector = Layers<float>::Vector;
  /// The first layer is applied to the board in each of its eight symmetries.
  static constexpr int views = 2 * patterns::rotations;

  struct Prepared {
    Inputs inputs;
    std::array<std::array<Vector*, patterns::shape_count>, views> rows{};
  };

  Prepared prepare(const Node& node);
  float step(const Prepared& prepared, float label, float rate);

  const std::vector<int>& mirror_images_ = patterns::mirror_images();
  Layers<float> layers_{};
  LargeVector<Vector> rows_ = LargeVector<Vector>(patterns::layout.rows);
};

}  // namespace othello::search
