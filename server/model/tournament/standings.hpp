#pragma once

#include <vector>

#include "server/model/tournament/tournament.hpp"

namespace othello::tournament {

/// An entrant's results so far. Points and the quotient are counted in halves.
struct Total {
  Seed seed = 0;
  /// Equal totals share one.
  int rank = 0;
  int half_points = 0;
  int half_quotient = 0;
  int discs = 0;
};

/// By seed, and without ranks. The finals do not count.
std::vector<Total> totals_of(const Tournament& tournament);

/// Best first: by points, then the Brightwell quotient, then discs.
std::vector<Total> standings_before_finals(const Tournament& tournament);
/// The same, but the finalists come first, by how far they have come.
std::vector<Total> standings_of(const Tournament& tournament);

/// Of those who came to a game.
std::vector<Place> places_in(const Tournament& tournament);

}  // namespace othello::tournament
