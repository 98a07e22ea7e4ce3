#include "server/tournament/tournament.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace othello::tournament {

std::optional<Result> LooseEnd::result() const {
  if (score.black + score.white == 0) return std::nullopt;
  Result result{.reason = Reason::adjudication, .score = score};
  if (score.black != score.white) result.winner = score.black > score.white ? Color::black : Color::white;
  return result;
}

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

std::vector<GameCode> Tournament::awaited_games() const {
  std::vector<GameCode> games;
  games.reserve(loose_ends.size());
  for (const LooseEnd& loose : loose_ends) games.push_back(loose.game);
  if (rounds.empty()) return games;
  for (const Board& board : rounds.back().boards) {
    if (board.game && !board.score) games.push_back(*board.game);
  }
  return games;
}

}  // namespace othello::tournament
