#pragma once

#include "server/model/game/room.hpp"

/// Slow games. Their clocks follow from what is stored and the site's time, so such a game need not be in
/// memory. `vacations` are always those of the player on turn.
namespace othello::game {

/// How long an open slow game, or a challenge to one, waits.
inline constexpr std::chrono::days slow_wait{14};

// Of a game that is being played.
Millis time_left(const GameRecord& record, const Vacations& vacations, SiteTime now);
/// It counts on their vacation lasting as planned.
SiteTime deadline(const GameRecord& record, const Vacations& vacations, SiteTime now);
protocol::ClockReading slow_reading(const GameRecord& record, const Vacations& vacations, Moment now);
/// The next move is the computer's, or a conditional one.
inline bool is_servers_turn(const GameRecord& record) {
  return record.awaits_computer() || record.conditional_answer();
}

/// When a game that has not ended is next to be brought into memory, for `flag_fall` and `attend`.
SiteTime due_time(const GameRecord& record);
/// What is due short of the flag: a conditional move, a reminder, or a later `due_time` for a vacation.
std::optional<Change> attend(const Room& room, Moment now);

/// Leaves of both sides' lines what comes after that move.
void follow_lines(ByColor<std::vector<ConditionalLine>>& lines, Square played);
std::string transcript_of(std::span<const Square> line);

}  // namespace othello::game
