// What a tournament has to do with the club that holds it.
#include <chrono>
#include <utility>
#include <vector>

#include "server/model/club/decide.hpp"
#include "server/model/tournament/arena/decide.hpp"
#include "server/model/tournament/standings.hpp"
#include "server/services/tournaments/stored_tournament.hpp"
#include "server/services/tournaments/tournament_host.hpp"

namespace othello::services {

Step TournamentHost::hold_in_club(std::shared_ptr<const tournament::Tournament> event,
                                  std::optional<int> season, bool by_admin,
                                  const std::shared_ptr<Objection>& objection) {
  return [=, event = std::move(event)](Tables& tables) {
    const auto before =
        tables.clubs->find_for(event->settings.club.value_or(ClubCode()), {event->director, by_admin});
    if (!before) {
      *objection = before.error();
      return false;
    }
    club::Club after = *before;
    *objection = hold(after, *event, season, {event->director, by_admin});
    tables.clubs->save(&*before, after);
    return !*objection;
  };
}

void TournamentHost::save_places(Tables& tables, const tournament::Tournament& event) {
  constexpr std::size_t most_kept = 200;
  std::vector<tournament::Place> places;
  if (event.status == protocol::Status::finished)
    places =
        event.settings.is_arena() ? places_in(event, tables.arenas->field_of(event.code)) : places_in(event);
  if (places.size() > most_kept) places.resize(most_kept);
  tables.clubs->save_places(event.code, places);
}

void TournamentHost::read_club(Slot& slot, std::optional<Task> task) {
  slot.is_busy = true;
  const Requester requester = task ? task->caller.acting() : Requester{};
  auto take = [this, &slot, task = std::move(task), tasks = slot.tasks](
                  const Outcome<tournament::HostClub>& club, Moment now) {
    if (task && (slot.is_void || !club)) task->refuse(club ? out_of_reach() : club.error(), now);
    if (!end_wait(slot, now)) return;
    if (!task) slot.next_club_read = now.instant + std::chrono::seconds(2);
    if (club) {
      slot.live.club = *club;
      slot.tasks_before_club_read = tasks;
      if (!task) drop_outsiders(slot, now);
      if (task && !task->caller.is_cut_off()) run(slot, *task, now);
    }
    pump(slot, now);
  };
  core_.store.read<tournament::HostClub>(
      Lane::browse, requester,
      [code = slot.live.state()->settings.club.value_or(ClubCode())](const Tables& tables) {
        return StoredTournament::host_of(tables, code);
      },
      std::move(take));
}

/// A club's changes may be stored by any node, so its own events look for leavers by themselves.
void TournamentHost::drop_outsiders(Slot& slot, Moment now) {
  LiveTournament& live = slot.live;
  for (const auto& [number, session] : Followers(live.followers())) {
    if (live.is_open_to(*session->player)) continue;
    session->send(protocol::Error::of(why::left_the_club(slot.code.text()), {}, {}));
    live.dismiss(*session);
  }
  if (has_ended(live.state()->status)) return;
  std::vector<PlayerId> outsiders;
  const auto check = [&](PlayerId player) {
    if (!live.club.has(live.profiles().at(player).person())) outsiders.push_back(player);
  };
  for (const auto* list : {&live.state()->entrants, &live.state()->invited, &live.state()->absent}) {
    for (const tournament::Entrant& entrant : *list) {
      if (!entrant.is_in_person() && !entrant.has_withdrawn) check(entrant.id);
    }
  }
  for (const tournament::arena::Competitor& player : live.arena.field().competitors()) {
    if (player.is_entered()) check(player.id);
  }
  if (outsiders.empty()) return;
  const auto drop = [&](tournament::Tournament& next, const tournament::Context& context) {
    for (const PlayerId player : outsiders) {
      if (const auto seat = context.field.seat_of(player))
        let_go(next, context.field, *seat, tournament::arena::Entry::gone);
      drop_player(next, player, context);
    }
    return Objection();
  };
  change(slot, drop, {}, now);
}

}  // namespace othello::services
