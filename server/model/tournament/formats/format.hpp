#pragma once

#include <optional>
#include <utility>
#include <variant>
#include <vector>

#include "server/model/tournament/arena/field.hpp"

/// All that differs between the systems. Each has a file in this folder, and a line in `format_of`.
namespace othello::tournament {

/// Everyone is paired at once, and a round ends with its last game.
class RoundFormat {
 public:
  virtual ~RoundFormat() = default;

  /// The start fixes who meets whom, and so how many rounds there are.
  virtual bool is_scheduled() const = 0;
  /// `chosen` is the director's number, or 0.
  virtual int rounds_for(int entrants, int chosen) const = 0;
  /// For a latecomer.
  virtual bool has_free_seat(const Tournament& tournament) const = 0;
  /// The next round, without its games. It depends on the tournament alone, and keeps what is fixed in its
  /// draft.
  virtual Round pair(const Tournament& tournament) const = 0;
};

/// Players come and go, and are paired whenever they are free.
class ArenaFormat {
 public:
  using Pairs = std::vector<std::pair<arena::Seat, arena::Seat>>;

  virtual ~ArenaFormat() = default;

  /// Only a player who follows it counts as there; otherwise any connection does.
  virtual bool needs_following() const = 0;
  /// Why there is no place for one more. It may make room.
  virtual Objection make_room(const Tournament& tournament, arena::Edit& edit, game::WallTime now) const = 0;
  /// The player is disqualified, or has left the site.
  virtual void retire(arena::Edit& edit, arena::Seat seat) const = 0;
  /// Gives the points for a bout that counts. Its players' tallies are brought up to date afterwards.
  virtual ByColor<int> score(arena::Edit& edit, const arena::Bout& bout) const = 0;
  /// The listed players, best first.
  virtual std::vector<arena::Standing> rank(const arena::Field& field) const = 0;
  /// `free` are those who are there and have no game, best first.
  virtual Pairs pair(const Tournament& tournament, const arena::Field& field,
                     const std::vector<arena::Seat>& free, game::WallTime now) const = 0;
};

const RoundFormat& swiss_format();
const RoundFormat& round_robin_format(int cycles);
const ArenaFormat& timed_arena_format();
const ArenaFormat& league_format();

using Format = std::variant<const RoundFormat*, const ArenaFormat*>;

inline Format format_of(protocol::System system) {
  switch (system) {
    case protocol::System::round_robin: return &round_robin_format(1);
    case protocol::System::double_round_robin: return &round_robin_format(2);
    case protocol::System::arena: return &timed_arena_format();
    case protocol::System::league: return &league_format();
    case protocol::System::swiss:
    case protocol::System::other: break;
  }
  return &swiss_format();
}

/// Each throws for a tournament of the other kind.
inline const RoundFormat& round_format(const Tournament& tournament) {
  return *std::get<const RoundFormat*>(format_of(tournament.settings.system));
}
inline const ArenaFormat& arena_format(const Tournament& tournament) {
  return *std::get<const ArenaFormat*>(format_of(tournament.settings.system));
}

/// The site's league, as it is before any bot has entered. Its director is nobody's account.
Tournament new_league(Color first, game::WallTime now);

}  // namespace othello::tournament
