#pragma once

#include <cstdint>
#include <functional>

#include "engine/search/evaluation.hpp"

namespace othello::search {

struct Training {
  int games = 4'000'000;
  std::uint64_t seed = 1;
};

struct TrainingProgress {
  int games = 0;
  /// The root mean square of the evaluation's errors in the last games, in discs.
  double error = 0;
};

/// Learns weights from nothing, by playing against itself. The same `training` gives the same weights.
Weights train(const Training& training, const std::function<void(TrainingProgress)>& report);

}  // namespace othello::search
