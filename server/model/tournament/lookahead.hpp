#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/model/tournament/colors.hpp"

/// Whether a Swiss can still be paired to its end. That does not depend on the results.
namespace othello::tournament {

/// An even number of players, up to 64.
struct Field {
  static constexpr int most_players = 64;

  struct Player {
    /// One bit for each player whom they have not met.
    std::uint64_t unmet = 0;
    ColorHistory colors;
  };

  std::vector<Player> players;
  /// The player who stands for the bye, if any. A game against them has no colours.
  int bye = -1;

  void meet(ByColor<int> pair);
};

using Pairs = std::vector<ByColor<int>>;

/// The first of that many rounds without a repeat and, if it `minds_colors`, without a colour fault. The
/// search is bounded, so it can miss a way; but once it has found one, it finds the rest of that again.
std::optional<Pairs> way_ahead(Field field, int rounds, bool minds_colors);

}  // namespace othello::tournament
