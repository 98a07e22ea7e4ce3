#include "server/services/tournaments/tournament_host.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/services/tournaments/stored_tournament.hpp"

namespace othello::services {
namespace {

/// One that starts by itself is in memory from so long before. It is more than the time between two searches.
constexpr std::chrono::minutes lead_time{2};

}  // namespace

void TournamentHost::Task::refuse(const Refusal& refusal, Moment now) const {
  if (const auto* look = std::get_if<Look>(&command)) look->done(refusal, now);
  caller.refuse(refusal);
}

TournamentHost::Slot& TournamentHost::slot_for(TournamentCode code) {
  Slot& slot = slots_[code];
  slot.code = code;
  return slot;
}

void TournamentHost::look(TournamentCode code, std::shared_ptr<const Client> client,
                          Done<TournamentSnapshot> done, Moment now) {
  if (core_.shards.has(Topic::of(code))) {
    submit(code, Look{std::move(done)}, {.arrival = now, .client = std::move(client)}, now);
  } else {
    core_.cluster.look(code, std::move(done), now);
  }
}

void TournamentHost::submit(TournamentCode code, Command command, const Caller& caller, Moment now) {
  Task task{std::move(command), caller};
  if (!core_.shards.has(Topic::of(code))) {
    task.refuse(out_of_reach(), now);
    return;
  }
  Slot& slot = slot_for(code);
  // Half the queue is kept for the directors, and one address gets only a share of the rest.
  const auto& state = slot.live.state();
  const bool directs = state && caller.session && state->is_directed_by(caller.player().profile.id);
  const int longest = directs ? core_.limits.queued_requests : (core_.limits.queued_requests + 1) / 2;
  const bool has_its_share = caller.client && is_at(core_.limits.share_of_an_address(longest),
                                                    slot.queue.count_from(caller.client->address));
  if (is_at(longest, slot.queue.size()) || has_its_share) {
    task.refuse(why::tournament_busy().after(retry_delay), now);
    return;
  }
  if (slot.queue.empty()) slot.is_new = is_one_of<Create>(task.command);
  slot.last_client = caller.client;
  task.number = ++slot.tasks;
  slot.queue.push(caller.client.get(), std::move(task));
  pump(slot, now);
}

void TournamentHost::pump(Slot& slot, Moment now) {
  if (slot.is_busy) return;
  const bool is_known = slot.live.state() && !slot.is_in_doubt;
  const bool may_act = now.instant >= slot.rests_until && core_.commits.is_open();
  if (!is_known && !slot.is_new) {
    if (!slot.queue.empty() || (slot.is_in_doubt && may_act)) load(slot);
    return;
  }
  if (is_known && may_act) act_alone(slot, now);
  if (!slot.is_busy && !slot.queue.empty()) take_turn(slot);
}

void TournamentHost::act_alone(Slot& slot, Moment now) {
  // A game that ended just in time may still be on its way to the store.
  constexpr Millis time_to_store{250};
  const auto state = slot.live.state();
  if (state->settings.is_club_only() && now.instant >= slot.next_club_read) return read_club(slot);
  if (state->starts_by(now.wall)) {
    const auto start = [](tournament::Tournament& next, const tournament::Context& context) {
      start_on_time(next, context);
      return Objection();
    };
    return change(slot, start, {}, now);
  }
  if (slot.live.is_round_due(now.instant)) return advance(slot, now);
  if (!has_ended(state->status) && state->has_run_out(now.wall - time_to_store))
    return read_games(slot, /*closes=*/true);
  if (state->settings.is_arena() && now.instant >= slot.next_pairing) pair_arena(slot, now);
  // Requests and results take turns, so that a stream of the one cannot stall the other.
  if (!slot.is_busy && !slot.to_read.empty() && (slot.queue.empty() || now.instant >= slot.reads_yield_until))
    read_games(slot);
}

bool TournamentHost::end_wait(Slot& slot, Moment now) {
  slot.is_busy = false;
  if (!std::exchange(slot.is_void, false)) return true;
  pump(slot, now);
  return false;
}

void TournamentHost::load(Slot& slot) {
  slot.is_busy = true;
  const auto take = [this, &slot](const Outcome<StoredTournament>& stored, Moment now) {
    if (!end_wait(slot, now)) return;
    if (stored) {
      for (const auto& [id, player] : stored->profiles) slot.live.learn(player);
      slot.live.arena.install(stored->field);
      slot.live.club = stored->club;
      slot.live.install(stored->state, now.instant);
      slot.is_in_doubt = false;
      slot.next_full_read = now.instant;
    } else {
      const Refusal refusal = stored.error();
      for (auto waiting = std::exchange(slot.queue, {}); !waiting.empty();)
        waiting.pop().refuse(refusal, now);
      slot.is_in_doubt &= refusal.code == protocol::ErrorCode::unavailable;
      slot.rests_until = std::max(slot.rests_until, now.instant + retry_delay);
    }
    pump(slot, now);
  };
  core_.store.read<StoredTournament>(
      Lane::browse, {slot.queue.empty() ? nullptr : slot.last_client},
      [code = slot.code, first = core_.site.first, now = core_.monitor.last_check().wall](
          const Tables& tables) { return StoredTournament::read(tables, code, first, now); },
      take);
}

void TournamentHost::take_turn(Slot& slot) {
  // Following costs little, since all get the same bytes, and a whole field may come at once.
  constexpr int followers_a_turn = 32;
  slot.is_busy = true;
  core_.loop.run(slot.last_client, [this, &slot](Moment now) {
    if (!end_wait(slot, now)) return;
    slot.is_new = false;
    for (int count = 0; count < followers_a_turn && !slot.queue.empty(); ++count) {
      const Task task = slot.queue.pop();
      const auto& state = slot.live.state();
      if (state && state->settings.club && task.number > slot.tasks_before_club_read)
        return read_club(slot, task);
      if (!task.caller.is_cut_off()) run(slot, task, now);
      if (!is_one_of<protocol::WatchTournament, protocol::LeaveTournament, Rejoin>(task.command)) break;
    }
    pump(slot, now);
  });
}

void TournamentHost::on_game_ended(TournamentCode code, GameCode game) {
  const auto slot = slots_.find(code);
  if (slot != slots_.end()) slot->second.to_read.insert(game);
}

void TournamentHost::on_profiles(const tournament::Profiles& players) {
  for (auto& [code, slot] : slots_) {
    for (const auto& [id, player] : players) slot.live.show(player);
  }
}

void TournamentHost::rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) {
  if (topic.kind == Topic::Kind::tournament)
    submit(TournamentCode(topic.code), Rejoin{session}, nobody, nobody.arrival);
}

void TournamentHost::on_shards_lost(ShardSet shards, Moment now) {
  for (auto& [code, slot] : slots_) {
    if (!Topic::of(code).is_in(shards)) continue;
    for (const auto& [number, session] : slot.live.followers()) {
      session->tournaments.erase(code);
      if (!session->is_remote) session->elsewhere.insert(Topic::of(code));
    }
    while (!slot.queue.empty()) slot.queue.pop().refuse(out_of_reach(), now);
    slot = {.code = code, .is_busy = slot.is_busy, .is_void = slot.is_busy};
  }
}

bool TournamentHost::is_busy_in(ShardSet shards) const {
  return std::ranges::any_of(slots_, [shards](const auto& entry) {
    return entry.second.is_busy && Topic::of(entry.first).is_in(shards);
  });
}

void TournamentHost::on_close(Session& session, Moment /*now*/, std::optional<Instant> /*lost_since*/) {
  for (const TournamentCode code : std::set(session.tournaments)) slots_.at(code).live.dismiss(session);
}

/// One that goes on by itself must be in memory even if nobody follows it.
void TournamentHost::find_running() {
  using Codes = std::vector<TournamentCode>;
  core_.store.read<Codes>(
      Lane::browse, {},
      [soon = core_.monitor.last_check().wall + lead_time](const Tables& tables) {
        Codes codes = tables.tournaments->running();
        std::ranges::copy(tables.tournaments->starting_by(soon), std::back_inserter(codes));
        return codes;
      },
      [this](const Outcome<Codes>& codes, Moment now) {
        if (!codes) next_search_ = now.instant + retry_delay;
        for (const TournamentCode code : codes ? *codes : Codes()) {
          if (!core_.shards.has(Topic::of(code))) continue;
          if (Slot& slot = slot_for(code); !slot.live.state() && !slot.is_busy) slot.is_in_doubt = true;
        }
      });
}

void TournamentHost::tick(Moment now) {
  if (now.instant >= next_search_) {
    next_search_ = now.instant + std::chrono::minutes(1);
    find_running();
  }
  for (auto entry = slots_.begin(); entry != slots_.end();) {
    Slot& slot = entry->second;
    if (slot.live.state() && now.instant >= slot.next_full_read) {
      // That is in case a notice was lost. A slow tournament can wait, and lasts for weeks.
      const bool can_wait =
          slot.live.state()->settings.terms.is_slow() && slot.live.state()->pending_rulings.empty();
      slot.next_full_read = now.instant + (can_wait ? std::chrono::minutes(5) : std::chrono::seconds(10));
      for (const GameCode game : slot.live.awaited_games()) slot.to_read.insert(game);
    }
    pump(slot, now);
    const auto& state = slot.live.state();
    if (state) slot.live.publish(now);
    const bool is_needed = slot.is_busy || slot.is_in_doubt || !slot.queue.empty() ||
                           !slot.live.followers().empty() ||
                           (state && (state->is_running() || state->starts_by(now.wall + lead_time)));
    entry = is_needed ? std::next(entry) : slots_.erase(entry);
  }
}

}  // namespace othello::services
