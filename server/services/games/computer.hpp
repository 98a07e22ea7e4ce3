#pragma once

#include "server/model/game/room.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

protocol::Player computer_player(int level);

/// Has the computer, which must be on turn, search for its move.
[[nodiscard]] SearchScheduler::Ticket think(SearchScheduler& searches, const game::Room& room,
                                            std::uint64_t seed, Instant now,
                                            std::function<void(Square, Moment)> play);

}  // namespace othello::services
