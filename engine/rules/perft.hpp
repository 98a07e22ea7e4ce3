#pragma once

#include <cstdint>

#include "engine/rules/position.hpp"

namespace othello {

/// Counts the lines of play that are `depth` plies long. A forced pass uses a ply, and a game that ends
/// sooner counts once.
std::uint64_t perft(const Position& position, int depth);

}  // namespace othello
