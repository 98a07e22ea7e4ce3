// What only an arena does: see who is there, pair them, and show parts of its standings.
#include <chrono>
#include <set>
#include <vector>

#include "server/model/tournament/arena/decide.hpp"
#include "server/services/tournaments/tournament_host.hpp"

namespace othello::services {

void TournamentHost::take_attendance(Slot& slot) {
  std::function<bool(PlayerId)> is_there = [&](PlayerId player) {
    return core_.sessions.find(player) != nullptr || slot.online.contains(player);
  };
  std::set<PlayerId> following;
  if (arena_format(*slot.live.state()).needs_following()) {
    for (const auto& [number, session] : slot.live.followers()) following.insert(session->player->profile.id);
    is_there = [&](PlayerId player) { return following.contains(player); };
  }
  if (slot.live.arena.take_attendance(is_there)) slot.live.note_news();
}

/// In a cluster, this node knows only those players who have sent it something.
void TournamentHost::refresh_online(Slot& slot, Moment now) {
  std::vector<PlayerId> unknown;
  for (const tournament::arena::Competitor& player : slot.live.arena.field().competitors()) {
    if (player.entry == tournament::arena::Entry::active && core_.sessions.find(player.id) == nullptr)
      unknown.push_back(player.id);
  }
  slot.next_roll_call = now.instant + std::chrono::seconds(2);
  if (unknown.empty()) return slot.online.clear();
  core_.find_online(unknown, now,
                    [this, code = slot.code](const std::set<PlayerId>& online, Moment /*then*/) {
                      if (const auto found = slots_.find(code); found != slots_.end())
                        found->second.online = online;
                    });
}

void TournamentHost::pair_arena(Slot& slot, Moment now) {
  // Long enough for a large arena to have a choice of opponents.
  constexpr Millis interval{500};
  slot.next_pairing = now.instant + interval;
  const tournament::Tournament& state = *slot.live.state();
  if (has_ended(state.status)) return;
  const tournament::ArenaFormat& format = arena_format(state);
  if (now.instant >= slot.next_roll_call && !format.needs_following()) refresh_online(slot, now);
  take_attendance(slot);
  if (state.status != protocol::Status::playing || state.is_paused) return;
  const auto pairs = format.pair(state, slot.live.arena.field(), slot.live.arena.free(state), now.wall);
  if (pairs.empty()) return;
  const auto begin = [&](tournament::Tournament& next, const tournament::Context& context) {
    tournament::arena::begin_bouts(next, pairs, context);
    return Objection();
  };
  change(slot, begin, {}, now);
}

void TournamentHost::answer(const Slot& slot, const protocol::AskStandings& request, const Caller& caller) {
  caller.answer(slot.live.arena_view().page(request.offset.value_or(0)));
}

void TournamentHost::answer(const Slot& slot, const protocol::AskScorecard& request, const Caller& caller) {
  const auto seat = slot.live.arena.field().seat_of(request.player);
  if (!seat) return caller.refuse(why::not_entered());
  const auto add_pairings = [empty = slot.live.arena_view().scorecard_of(*seat),
                             own = *seat](const Tables& tables) {
    constexpr int most_shown = 50;
    protocol::Scorecard card = empty;
    for (const tournament::arena::Bout& bout : tables.arenas->bouts_of(card.tournament, own, most_shown)) {
      const PlayerId other = tables.arenas->player_at(
          card.tournament, bout.players.black == own ? bout.players.white : bout.players.black);
      card.pairings.push_back(line_of(bout, own, tables.accounts->account_of({other}).profile()));
    }
    return card;
  };
  core_.store.read<protocol::Scorecard>(Lane::browse, caller.asking(), add_pairings,
                                        caller.then_answer<protocol::Scorecard>());
}

}  // namespace othello::services
