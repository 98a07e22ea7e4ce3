#pragma once

#include <memory>

#include "server/model/tournament/arena/view.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// All that a tournament needs in memory.
struct StoredTournament {
  std::shared_ptr<const tournament::Tournament> state;
  tournament::Profiles profiles;
  tournament::arena::Field field;
  tournament::HostClub club;

  /// The league is there before it is stored, which is with its first change.
  static Outcome<StoredTournament> read(const Tables& tables, TournamentCode code, Color first,
                                        WallTime now) {
    auto found = tables.tournaments->find(code);
    if (!found && code == protocol::league_code) found = tournament::new_league(first, now);
    if (!found) return why::no_such_tournament(code.text());
    StoredTournament stored{std::make_shared<const tournament::Tournament>(std::move(*found))};
    if (stored.state->settings.is_arena()) stored.field = tables.arenas->field_of(code);
    std::vector<PlayerId> people = stored.state->accounts();
    for (const tournament::arena::Competitor& player : stored.field.competitors())
      people.push_back(player.id);
    for (const PlayerId player : people)
      stored.profiles[player] = tables.accounts->account_of({player}).profile();
    if (const auto club = stored.state->settings.club) stored.club = host_of(tables, *club);
    return stored;
  }

  static tournament::HostClub host_of(const Tables& tables, ClubCode code) {
    return tables.clubs->find(code).value_or(club::Club{.access = protocol::ClubAccess::link}).as_host();
  }
};

}  // namespace othello::services
