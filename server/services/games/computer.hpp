#pragma once

#include "server/core/search_scheduler.hpp"
#include "server/model/game/room.hpp"

namespace othello::runtime {

protocol::Player computer_player(int level);

/// Has the computer, which must be on turn, search for its move.
[[nodiscard]] SearchQueue::Ticket think(SearchQueue& searches, const game::Room& room, std::uint64_t seed,
                                        Instant now, std::function<void(Square, Moment)> play);

}  // namespace othello::runtime
