#include "server/model/tournament/tournament.hpp"

#include <algorithm>
#include <optional>
#include <vector>

#include "server/model/tournament/finals.hpp"

namespace othello::tournament {

std::optional<Seed> Tournament::seed_of(PlayerId player) const {
  const auto found = std::ranges::find(entrants, player, &Entrant::id);
  return found == entrants.end() ? std::nullopt : std::optional(static_cast<Seed>(found - entrants.begin()));
}

bool Tournament::has_more_rounds() const {
  const bool is_deserted =
      rounds.size() > 1 && rounds.back().is_void() && rounds[rounds.size() - 2].is_void();
  if (is_deserted) return false;
  if (std::ssize(rounds) >= settings.rounds) return !pair_finals(*this).boards.empty();
  return std::ranges::count(entrants, false, &Entrant::has_withdrawn) > 1;
}

std::string Tournament::first_day() const {
  return options().date.value_or(game::iso_text(started_at.value_or(created_at)).substr(0, 10));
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
           .serving = whole.serving,
           .started_at = whole.started_at,
           .finished_at = whole.finished_at,
           .log_size = whole.log_size,
           .is_imported = whole.is_imported,
           .import_checksum = whole.import_checksum,
           .arena = whole.arena,
           .times_put_off = whole.times_put_off},
          static_cast<int>(whole.entrants.size()) + whole.arena.entrants,
          static_cast<int>(whole.rounds.size())};
}

}  // namespace othello::tournament
