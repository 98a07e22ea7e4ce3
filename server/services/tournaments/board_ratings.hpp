#pragma once

#include <vector>

#include "server/model/tournament/tournament.hpp"
#include "server/services/interfaces.hpp"

/// The rating for real boards. A tournament is one period of it, and is rated again whenever its results
/// change.
namespace othello::services {

struct RatedBoard {
  ByColor<PlayerId> players;
  std::optional<Color> winner;

  bool operator==(const RatedBoard&) const = default;
};

/// None until it has finished.
std::vector<RatedBoard> rated_boards(const tournament::Tournament& event);

/// Replaces what the tournament has done to ratings so far. It needs an exclusive commit.
void rate_boards(Tables& tables, TournamentCode event, const std::vector<RatedBoard>& boards,
                 game::WallTime now);

}  // namespace othello::services
