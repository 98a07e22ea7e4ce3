#pragma once

#include <cstdint>

#include "engine/search/searcher.hpp"

namespace othello::search {

inline constexpr int top_level = 8;

/// The move of the computer at `level`, from 1. `position` must have a legal move. The level decides how far
/// to look, so `budget` only cuts that short.
Square move_at_level(int level, Searcher& searcher, const Position& position, std::uint64_t seed,
                     Limits budget = {});

/// The share of a clock that the next move can afford.
Millis time_for_move(Millis left, Millis increment, int empties);

}  // namespace othello::search
