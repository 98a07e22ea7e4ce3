#pragma once

#include <string>

#include "server/model/tournament/finals.hpp"

namespace othello::tournament {

/// The next round, without its games. Each depends on the tournament alone, and keeps what is fixed in its
/// draft.
Round pair_swiss(const Tournament& tournament);
Round pair_round_robin(const Tournament& tournament);

/// It can take a good part of a second, so keep it off the event loop.
inline Round pair_next(const Tournament& tournament) {
  if (tournament.next_round() > tournament.settings.rounds) return pair_finals(tournament);
  return tournament.settings.system == protocol::System::swiss ? pair_swiss(tournament)
                                                               : pair_round_robin(tournament);
}

/// The club or country whose players should not meet in the next round; empty for none.
std::string group_of(const Tournament& tournament, const Entrant& entrant);

/// The most rounds that a Swiss of that many can have without a repeat or a second bye.
constexpr int fresh_rounds(int entrants) {
  return entrants + (entrants % 2) - 1;
}

/// How many rounds a round robin of that many takes.
int round_robin_rounds(protocol::System system, int entrants);
/// How many it has room for, once it has started: an odd number leaves a seat free.
int round_robin_seats(const protocol::TournamentSettings& settings);

}  // namespace othello::tournament
