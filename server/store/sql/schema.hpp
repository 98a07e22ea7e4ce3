#pragma once

#include <span>

#include "server/model/game/record.hpp"

namespace othello::store {

/// Migration N, counted from 1, takes the schema from version N-1 to N. A released one never changes.
std::span<const char* const> migrations();

/// The `phase` column: a game's status, with those that have a deadline apart so that start-up finds them by
/// index. Queries name these numbers, since a partial index is used only for a literal.
enum class Phase : std::uint8_t { waiting = 0, playing = 1, ticking = 2, finished = 3, aborted = 4 };

Phase phase_of(const game::GameRecord& record);

}  // namespace othello::store
