#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "server/model/tournament/arena/field.hpp"
#include "server/ports/shards.hpp"

namespace othello::ports {

class ArenaTable {
 public:
  using Bout = tournament::arena::Bout;
  using Competitor = tournament::arena::Competitor;
  using Seat = tournament::arena::Seat;

  virtual ~ArenaTable() = default;

  virtual tournament::arena::Field field_of(TournamentCode code) const = 0;
  virtual std::optional<Competitor> competitor(TournamentCode code, PlayerId player) const = 0;
  virtual PlayerId player_at(TournamentCode code, Seat seat) const = 0;
  /// Newest first.
  virtual std::vector<Bout> bouts_of(TournamentCode code, Seat seat, int limit) const = 0;
  /// Oldest first.
  virtual std::vector<Bout> bouts_after(TournamentCode code, std::int64_t number, int limit) const = 0;
  /// Save the tournament's heading in the same commit: its revision guards these rows too.
  virtual void save(TournamentCode code, const tournament::arena::Changes& changes) = 0;
};

}  // namespace othello::ports
