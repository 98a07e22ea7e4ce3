#include "server/services/accounts/departures.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include "server/model/club/decide.hpp"
#include "server/model/tournament/arena/decide.hpp"

namespace othello::services {
namespace {

constexpr int leavers_at_once = 50;
constexpr int entries_at_once = 50;
constexpr int games_at_once = 50;

bool is_due_in(const Tables& tables, const tournament::Tournament& event, const tournament::Depart& request) {
  if (is_due(event, request)) return true;
  const auto leaver =
      event.settings.is_arena() ? tables.arenas->competitor(event.code, request.leaver) : std::nullopt;
  return leaver &&
         is_due(event, *leaver, request.heir && !tables.arenas->competitor(event.code, request.heir->id));
}

void leave_clubs(ClubTable& clubs, PlayerId leaver) {
  for (const protocol::ClubSummary& summary : clubs.joined_by(leaver)) {
    if (const auto before = clubs.find(summary.club)) {
      club::Club after = *before;
      see_off(after, leaver);
      clubs.save(&*before, after);
    }
  }
}

}  // namespace

void Departures::on_leaver(PlayerId leaver) {
  games_.note_leaver(leaver);
  next_look_ = {};
}

void Departures::tick(Moment now) {
  if (now.instant < next_look_ || std::exchange(is_reading_, true)) return;
  next_look_ = now.instant + std::chrono::minutes(1);
  // Only a read that begins after their request can tell those who wait that the leaver is gone.
  core_.store.read<std::vector<Leaver>>(Lane::browse, {}, leavers_in,
                                        [this, waiting = std::exchange(waiting_, {})](
                                            const Outcome<std::vector<Leaver>>& leavers, Moment then) {
                                          is_reading_ = false;
                                          if (leavers) return take_in(*leavers, waiting, then);
                                          for (const auto& [leaver, caller] : waiting)
                                            caller.refuse(leavers.error());
                                        });
}

void Departures::take_in(const std::vector<Leaver>& leavers, const Waiting& waiting, Moment now) {
  constexpr Millis while_awaited{150};
  for (const auto& [id, caller] : waiting) {
    const auto leaver = std::ranges::find(leavers, id, &Leaver::id);
    if (leaver == leavers.end() || leaver->is_gone()) {
      caller.acknowledge();
    } else if (!caller.client->is_gone) {
      waiting_.emplace_back(id, caller);
    }
  }
  if (!leavers.empty())
    next_look_ = std::min(next_look_, now.instant + (waiting_.empty() ? retry_delay : while_awaited));
  for (const Leaver& leaver : leavers) see_off(leaver, now);
}

std::vector<Departures::Leaver> Departures::leavers_in(const Tables& tables) {
  std::vector<Leaver> leavers;
  for (const PlayerId id : tables.accounts->leavers(leavers_at_once)) {
    const accounts::Account account = tables.accounts->account_of({id});
    if (const auto heir = account.heir ? tables.accounts->find(*account.heir) : std::nullopt;
        heir && !heir->has_left()) {
      leavers.push_back(adopted(tables, id, heir->profile()));
      continue;
    }
    Leaver& leaver = leavers.emplace_back(Leaver{id});
    for (const tournament::Tournament& each : tables.tournaments->involving(id)) {
      if (is_due_in(tables, each, tournament::Depart{id})) leaver.tournaments.push_back(each.code);
    }
    // In this order, since a tournament that has let the player go starts no more games for them.
    for (const game::GameRecord& record : tables.games->find_all(tables.games->unfinished_of(id))) {
      // Whoever is back in an hour has lost no game of weeks. If the ban outlasts its clock, that ends it.
      const bool can_wait = record.is_slow_and_playing() && !record.tournament;
      if (account.has_left_for_good() || !can_wait) leaver.to_desert.push_back(record.code);
    }
  }
  return leavers;
}

/// Nobody can be on both sides. So the guest keeps what the heir is in too, and leaves it if it is still on.
Departures::Leaver Departures::adopted(const Tables& tables, PlayerId guest, const protocol::Player& heir) {
  Leaver leaver{guest, heir};
  std::set<std::optional<TournamentCode>> shared;
  for (const tournament::Heading& heading :
       tables.tournaments->entered_or_directed_by(guest, entries_at_once, 0)) {
    const auto whole = tables.tournaments->find(heading.tournament.code);
    if (!whole) continue;
    if (is_due_in(tables, *whole, tournament::Depart{guest, heir})) leaver.tournaments.push_back(whole->code);
    shared.insert(whole->code);
  }
  if (!leaver.tournaments.empty()) return leaver;

  const auto take = [&](const game::GameRecord& record) {
    if (!record.seat_of(heir.id) && !shared.contains(record.tournament)) {
      leaver.to_hand_over.push_back(record.code);
    } else if (!record.has_ended()) {
      leaver.to_desert.push_back(record.code);
    }
  };
  std::ranges::for_each(tables.games->find_all(tables.games->unfinished_of(guest)), take);
  GameQuery query{.player = guest, .finished = true, .limit = games_at_once};
  while (std::ssize(leaver.to_hand_over) < games_at_once) {
    const std::vector<game::GameRecord> page = tables.games->page(query);
    if (page.empty()) break;
    std::ranges::for_each(page, take);
    query.before = Bookmark::of(page.back());
  }
  return leaver;
}

void Departures::see_off(const Leaver& leaver, Moment now) {
  for (const TournamentCode code : leaver.tournaments) tournaments_.remove(code, leaver.id, leaver.heir, now);
  for (const GameCode code : leaver.to_desert) games_.desert(code, leaver.id, now);
  for (const GameCode code : leaver.to_hand_over)
    games_.hand_over(code, leaver.id, leaver.heir.value_or(protocol::Player{}), now);
  if (!leaver.is_gone()) return;
  const auto note = [id = leaver.id](Tables& tables) {
    if (tables.accounts->account_of({id}).has_left_for_good()) leave_clubs(*tables.clubs, id);
    tables.accounts->note_gone(id);
  };
  core_.store.write({}, note, now);
}

}  // namespace othello::services
