#pragma once

#include <functional>
#include <string>
#include <vector>

#include "protocol/arenas.hpp"
#include "server/model/tournament/formats/format.hpp"

namespace othello::tournament::arena {

/// A field in the order of its standings.
struct Ranking {
  Ranking(const Tournament& tournament, const Field& field);

  std::vector<Standing> standings;
  /// By seat: the place in `standings`, if any.
  std::vector<std::optional<int>> places;
};

/// An arena as the protocol and its exports show it.
struct View {
  const Tournament& tournament;
  const Field& field;
  const Ranking& ranking;
  const Profiles& profiles;
  /// By seat. Those past its end are away.
  const std::vector<bool>& present;

  /// Its size does not grow with the field, unless it `has_everyone`.
  protocol::TournamentNews news(game::WallTime now, bool has_everyone = false) const;
  protocol::StandingsNews page(int offset) const;
  protocol::ArenaPlace place_of(Seat seat) const;
  /// Without its pairings.
  protocol::Scorecard scorecard_of(Seat seat) const;
  std::string csv() const;

 private:
  protocol::Placing placing_at(Seat seat) const;
  /// In the league each has its results against the others of them, if `has_versus`.
  std::vector<protocol::Placing> placings(int offset, int count, bool has_versus) const;
  protocol::Versus versus_of(Seat seat, const Meeting& meeting) const;
  void add_boards(protocol::TournamentNews& news, protocol::ArenaNews& arena) const;
};

/// Of those who have played.
std::vector<Place> places_in(const Tournament& tournament, const Field& field);
protocol::ScorecardLine line_of(const Bout& bout, Seat own, const protocol::Player& opponent);

}  // namespace othello::tournament::arena
