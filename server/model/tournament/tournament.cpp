#include "server/model/tournament/tournament.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace othello::tournament {

std::optional<Seed> Tournament::seed_of(PlayerId player) const {
  const auto found = std::ranges::find(entrants, player, &Entrant::id);
  return found == entrants.end() ? std::nullopt : std::optional(static_cast<Seed>(found - entrants.begin()));
}

std::vector<Seed> Tournament::active() const {
  std::vector<Seed> seeds;
  for (Seed seed = 0; seed < std::ssize(entrants); ++seed) {
    if (!entrants[seed].has_withdrawn) seeds.push_back(seed);
  }
  return seeds;
}

bool Tournament::has_more_rounds() const {
  const bool is_deserted =
      rounds.size() > 1 && rounds.back().is_void() && rounds[rounds.size() - 2].is_void();
  return std::ssize(rounds) < settings.rounds && !is_deserted && active().size() > 1;
}

std::vector<GameCode> Tournament::awaited_games() const {
  std::vector<GameCode> games;
  games.reserve(pending_rulings.size());
  for (const PendingRuling& pending : pending_rulings) games.push_back(pending.game);
  for (const Round& round : present_rounds()) {
    for (const Board& board : round.boards) {
      if (board.game && !board.score) games.push_back(*board.game);
    }
  }
  return games;
}

Heading Heading::of(const Tournament& whole) {
  return {{.code = whole.code,
           .revision = whole.revision,
           .name = whole.name,
           .director = whole.director,
           .settings = whole.settings,
           .status = whole.status,
           .is_paused = whole.is_paused,
           .takes_entries = whole.takes_entries,
           .created_at = whole.created_at,
           .second_cycle_shift = whole.second_cycle_shift},
          static_cast<int>(whole.entrants.size()),
          static_cast<int>(whole.rounds.size())};
}

}  // namespace othello::tournament
