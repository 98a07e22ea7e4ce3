#include "server/model/tournament/tournament.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include <fmt/chrono.h>

#include "server/model/tournament/finals.hpp"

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
  if (is_deserted) return false;
  return std::ssize(rounds) < settings.rounds ? active().size() > 1 : !pair_finals(*this).boards.empty();
}

std::string Tournament::first_day() const {
  const std::time_t began = std::chrono::system_clock::to_time_t(started_at.value_or(created_at));
  return options().date.value_or(fmt::format("{:%Y-%m-%d}", fmt::gmtime(began)));
}

std::vector<PlayerId> Tournament::accounts() const {
  std::vector<PlayerId> players = co_directors;
  players.push_back(director);
  for (const auto* list : {&entrants, &invited, &absent}) {
    for (const Entrant& entrant : *list) {
      if (!entrant.is_in_person()) players.push_back(entrant.id);
    }
  }
  return players;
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
           .second_cycle_shift = whole.second_cycle_shift,
           .co_directors = whole.co_directors,
           .started_at = whole.started_at,
           .log_size = whole.log_size,
           .is_imported = whole.is_imported,
           .arena = whole.arena,
           .times_put_off = whole.times_put_off},
          static_cast<int>(whole.entrants.size()) + whole.arena.entrants,
          static_cast<int>(whole.rounds.size())};
}

}  // namespace othello::tournament
