#pragma once

#include <cstdint>
#include <functional>

#include "engine/search/probcut.hpp"

namespace othello::search {

struct Fitting {
  int games = 150;
  std::uint64_t seed = 1;
};

/// Searches positions of the engine's own games to each depth, without pruning, and fits how the results
/// differ. `report` gets the number of games done. Neither the margins that are compiled in nor the machine
/// affect it.
Deviations fit_probcut(const Fitting& fitting, const std::function<void(int)>& report);

}  // namespace othello::search
