#pragma once

#include <optional>
#include <set>
#include <vector>

#include "server/model/tournament/arena/view.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// An arena's field in memory, and who of it is there. It is empty for a tournament with rounds.
class LiveArena {
 public:
  using Seat = tournament::arena::Seat;

  const tournament::arena::Field& field() const { return field_; }
  void install(tournament::arena::Field field) {
    field_ = std::move(field);
    ranking_.reset();
  }
  void install(const tournament::arena::Changes& changes) {
    field_.apply(changes);
    if (!changes.competitors.empty()) ranking_.reset();
  }

  /// Looks at each active player. Returns whether anyone has come or gone.
  bool take_attendance(const std::function<bool(PlayerId)>& is_there) {
    std::vector<bool> present;
    present.reserve(field_.competitors().size());
    for (const tournament::arena::Competitor& player : field_.competitors())
      present.push_back(player.entry == tournament::arena::Entry::active && is_there(player.id));
    std::swap(present, present_);
    return present != present_;
  }
  /// Those who are there and have no game, best first.
  std::vector<Seat> free(const tournament::Tournament& state) const {
    std::vector<Seat> seats;
    for (const tournament::arena::Standing& line : ranking(state).standings) {
      if (line.seat < std::ssize(present_) && present_[line.seat] && !field_.game_of(line.seat))
        seats.push_back(line.seat);
    }
    return seats;
  }

  /// It refers to both, and holds until the next `install`.
  tournament::arena::View view(const tournament::Tournament& state,
                               const tournament::Profiles& profiles) const {
    return {state, field_, ranking(state), profiles, present_};
  }

 private:
  const tournament::arena::Ranking& ranking(const tournament::Tournament& state) const {
    if (!ranking_) ranking_.emplace(state, field_);
    return *ranking_;
  }

  tournament::arena::Field field_;
  /// It is made when it is next needed.
  mutable std::optional<tournament::arena::Ranking> ranking_;
  std::vector<bool> present_;
};

}  // namespace othello::services
