#pragma once

#include "server/core/search_scheduler.hpp"
#include "server/model/game/room.hpp"

namespace othello::runtime {

protocol::Player computer_player(int level);

/// Has the computer, which must be on turn, search for its move.
[[nodiscard]] SearchScheduler::Ticket think(SearchScheduler& searches, const game::Room& room,
                                            std::uint64_t seed, Instant now,
                                            std::function<void(Square, Moment)> play);

}  // namespace othello::runtime
