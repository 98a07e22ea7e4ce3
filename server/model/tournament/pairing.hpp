#pragma once

#include <string>

#include "server/model/tournament/finals.hpp"
#include "server/model/tournament/formats/format.hpp"

namespace othello::tournament {

/// It can take a good part of a second, so keep it off the event loop.
inline Round pair_next(const Tournament& tournament) {
  if (tournament.next_round() > tournament.settings.rounds) return pair_finals(tournament);
  return round_format(tournament).pair(tournament);
}

/// The club or country whose players should not meet in the next round; empty for none.
std::string group_of(const Tournament& tournament, const Entrant& entrant);

/// The most rounds that a Swiss of that many can have without a repeat or a second bye.
constexpr int fresh_rounds(int entrants) {
  return entrants + (entrants % 2) - 1;
}

}  // namespace othello::tournament
