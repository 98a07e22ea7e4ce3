#include "server/services/tournaments/tournament_host.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <set>
#include <variant>
#include <vector>

#include "server/model/game/export.hpp"
#include "server/model/tournament/pairing.hpp"
#include "server/model/tournament/view.hpp"

namespace othello::runtime {

namespace {

using namespace std::chrono_literals;
using protocol::ErrorCode;
using protocol::Refusal;
using protocol::TournamentCode;
using tournament::Context;
using tournament::Tournament;

constexpr auto full_read_interval = 10s;
constexpr auto search_interval = 1min;

struct Stored {
  std::shared_ptr<const Tournament> state;
  std::vector<protocol::Player> people;
};

Stored stored_in(const Tables& tables, TournamentCode code) {
  auto found = tables.shelf.find(code);
  if (!found) throw why::no_such_tournament(code.text());
  Stored stored{std::make_shared<const Tournament>(std::move(*found))};
  stored.people.push_back(account_of(tables.roll, {stored.state->director}).profile());
  for (const tournament::Entrant& entrant : stored.state->entrants) {
    if (!entrant.is_in_person()) stored.people.push_back(account_of(tables.roll, {entrant.id}).profile());
  }
  for (const tournament::Entrant& entrant : stored.state->invited)
    stored.people.push_back(account_of(tables.roll, {entrant.id}).profile());
  return stored;
}

}  // namespace

void TournamentHost::Task::refuse(const Refusal& refusal) const {
  if (const auto* look = std::get_if<Look>(&command)) look->answer(refusal);
  caller.refuse(refusal);
}

TournamentHost::Slot& TournamentHost::slot_for(TournamentCode code) {
  Slot& slot = slots_[code];
  slot.code = code;
  return slot;
}

void TournamentHost::submit(TournamentCode code, Command command, const Caller& caller, Moment now) {
  Task task{std::move(command), caller};
  if (!with_.shards.has(Topic::of(code))) {
    const auto* look = std::get_if<Look>(&task.command);
    look != nullptr ? with_.neighbours->look(code, look->answer, now) : task.refuse(out_of_reach());
    return;
  }
  Slot& slot = slot_for(code);
  // Half the queue is kept for the director.
  const auto& state = slot.hosted.state();
  const bool directs = state && caller.session && caller.player().profile.id == state->director;
  if (is_at(directs ? with_.limits.queued_requests : (with_.limits.queued_requests + 1) / 2,
            slot.queue.size())) {
    task.refuse(why::tournament_busy().after(retry_delay));
    return;
  }
  slot.queue.push_back(std::move(task));
  pump(slot, now);
}

void TournamentHost::pump(Slot& slot, Moment now) {
  while (!slot.is_busy) {
    const bool is_known = slot.hosted.state() && !slot.is_in_doubt;
    const bool may_act = now.instant >= slot.not_before && with_.watchdog.can_commit();
    const bool is_new = !slot.queue.empty() && std::holds_alternative<Create>(slot.queue.front().command);
    if (!is_known && !is_new) {
      if (slot.queue.empty() && !(slot.is_in_doubt && may_act)) return;
      load(slot);
    } else if (is_known && may_act && slot.hosted.is_round_due(now.instant)) {
      advance(slot, now);
    } else if (is_known && may_act && !slot.to_read.empty()) {
      // Before any request, so that a stream of them cannot stall a round.
      read_games(slot);
    } else if (!slot.queue.empty()) {
      const Task task = std::move(slot.queue.front());
      slot.queue.pop_front();
      if (!task.caller.is_cut_off()) run(slot, task, now);
    } else {
      return;
    }
  }
}

void TournamentHost::resume(Slot& slot, bool has_worked, Moment now) {
  slot.is_busy = false;
  if (!has_worked) slot.not_before = now.instant + retry_delay;
  pump(slot, now);
}

bool TournamentHost::resume_if_void(Slot& slot, Moment now) {
  if (!std::exchange(slot.is_void, false)) return false;
  resume(slot, /*has_worked=*/true, now);
  return true;
}

void TournamentHost::load(Slot& slot) {
  slot.is_busy = true;
  const auto fail = [this, &slot](const Refusal& refusal, Moment now) {
    if (resume_if_void(slot, now)) return;
    for (const Task& task : std::exchange(slot.queue, {})) task.refuse(refusal);
    slot.is_in_doubt &= refusal.code == ErrorCode::unavailable;
    resume(slot, /*has_worked=*/false, now);
  };
  with_.store.read<Stored>([code = slot.code](const Tables& tables) { return stored_in(tables, code); }, fail,
                           [this, &slot](const Stored& stored, Moment now) {
                             if (resume_if_void(slot, now)) return;
                             for (const protocol::Player& player : stored.people) slot.hosted.learn(player);
                             slot.hosted.install(stored.state, now.instant);
                             slot.is_in_doubt = false;
                             slot.next_full_read = now.instant;
                             resume(slot, /*has_worked=*/true, now);
                           });
}

void TournamentHost::run(Slot& slot, const Task& task, Moment now) {
  LiveTournament& hosted = slot.hosted;
  const Caller& caller = task.caller;
  std::visit(
      [&]<class Kind>(const Kind& command) {
        if constexpr (std::is_same_v<Kind, Look>) {
          command.answer(TournamentSnapshot{hosted.state(), hosted.profiles(), hosted.news(now.instant)});
        } else if constexpr (std::is_same_v<Kind, protocol::WatchTournament>) {
          hosted.follow(*caller.session);
          hosted.answer(caller, now.instant);
        } else if constexpr (std::is_same_v<Kind, Rejoin>) {
          hosted.follow(*command.session);
          command.session->send(hosted.news(now.instant));
        } else if constexpr (std::is_same_v<Kind, protocol::LeaveTournament>) {
          hosted.dismiss(*caller.session);
          caller.acknowledge();
        } else if constexpr (std::is_same_v<Kind, protocol::AskRound>) {
          const auto round = round_of(*hosted.state(), command.round);
          round ? caller.answer(*round) : caller.refuse(round.error());
        } else if constexpr (std::is_same_v<Kind, Create>) {
          hosted.learn(caller.player().profile);
          commit(slot,
                 {.tournament =
                      TournamentChange{nullptr, std::make_shared<const Tournament>(command.tournament)}},
                 caller, now);
        } else {
          if constexpr (std::is_same_v<Kind, tournament::Admit>) {
            for (const auto& newcomer : command.newcomers) {
              if (newcomer.profile.member) hosted.learn(newcomer.profile);
            }
          }
          change(
              slot, [&](Tournament& next, const Context& context) { return apply(next, command, context); },
              caller, now);
        }
      },
      task.command);
}

void TournamentHost::change(Slot& slot, const Step& step, const Caller& caller, Moment now) {
  const auto before = slot.hosted.state();
  const auto after = std::make_shared<Tournament>(*before);
  ++after->revision;
  Commit whole{.tournament = TournamentChange{before, after}};
  Context context{.new_game =
                      [&](const ByColor<PlayerId>& players, bool may_be_rated) {
                        const protocol::TournamentSettings& settings = before->settings;
                        game::GameRecord& record =
                            whole.games.emplace_back(with_.rooms.draft(settings.terms, players, now));
                        record.tournament = before->code;
                        record.is_public = settings.is_public;
                        record.terms.is_rated &= may_be_rated;
                        record.has_chat = settings.has_chat;
                        record.grace = settings.grace;
                        return record.code;
                      },
                  .profiles = slot.hosted.profiles()};
  if (caller.session) {
    context.player = caller.player().profile;
    context.is_admin = caller.player().standing.is_admin;
  }
  if (const auto refusal = step(*after, context)) {
    caller.refuse(*refusal);
    return;
  }
  if (caller.session && after->seed_of(context.player.id)) {
    whole.newcomers.push_back(context.player);
    slot.hosted.learn(context.player);
  }
  commit(slot, std::move(whole), caller, now);
}

void TournamentHost::commit(Slot& slot, Commit commit, const Caller& caller, Moment now) {
  if (!with_.watchdog.can_commit()) {
    caller.refuse(unavailable());
    return;
  }
  commit.lease = with_.shards.lease_of(Topic::of(slot.code));
  slot.is_busy = true;
  auto done = [this, &slot, caller, after = commit.tournament.value_or(TournamentChange{}).after,
               games = commit.games.size()](Committed outcome, Moment then) {
    if (resume_if_void(slot, then)) {
      caller.refuse(out_of_reach());
      return;
    }
    if (outcome == Committed::stored) {
      with_.statistics.games_started += games;
      slot.hosted.install(after, then.instant);
      for (const tournament::PendingRuling& pending : after->pending_rulings)
        slot.to_read.insert(pending.game);
      if (games > 0 || has_ended(after->status)) slot.next_full_read = then.instant;
      if (caller.session) slot.hosted.answer(caller, then.instant);
    } else {
      slot.is_in_doubt = true;
      caller.refuse(unavailable());
    }
    resume(slot, outcome == Committed::stored, then);
  };
  with_.watchdog.commit(std::move(commit), now.instant, std::move(done));
}

void TournamentHost::read_games(Slot& slot) {
  slot.is_busy = true;
  const std::set<GameCode> codes = std::exchange(slot.to_read, {});
  with_.games.load(
      {codes.begin(), codes.end()}, [this, &slot, codes](const std::optional<GameReader::Games>& games) {
        const Moment now = with_.watchdog.now();
        if (resume_if_void(slot, now)) return;
        const bool has_worked = games && with_.watchdog.can_commit();
        slot.is_busy = false;
        has_worked ? take_games(slot, *games, now) : slot.to_read.insert(codes.begin(), codes.end());
        if (!slot.is_busy) resume(slot, has_worked, now);
      });
}

void TournamentHost::take_games(Slot& slot, const GameReader::Games& games, Moment now) {
  const Tournament& state = *slot.hosted.state();
  const std::vector<GameCode> awaited = state.awaited_games();
  std::vector<const game::GameRecord*> ended;
  for (const game::NamedRecord& stored : games) {
    const game::GameRecord& record = stored.record;
    if (std::ranges::count(awaited, record.code) == 0) continue;
    const auto pending =
        std::ranges::find(state.pending_rulings, record.code, &tournament::PendingRuling::game);
    if (record.has_ended()) {
      ended.push_back(&record);
      slot.announced.erase(record.code);
      for (const Color color : both_colors) slot.hosted.learn(stored.profiles[color]);
    } else if (pending != state.pending_rulings.end()) {
      with_.rooms.submit(record.code, {Adjudicate{game::ruling_of(pending->score)}, {.arrival = now}}, now);
    } else if (has_ended(state.status) && !record.both_have_moved()) {
      // Only games that had begun by the finish are played out.
      with_.rooms.submit(record.code, {Adjudicate{.spares_begun = true}, {.arrival = now}}, now);
    } else {
      // Its grace runs only while its room is in memory.
      if (with_.rooms.find(record.code) == nullptr)
        with_.rooms.submit(record.code, {Wake{}, {.arrival = now}}, now);
      if (record.is_in_grace() && slot.announced.insert(record.code).second)
        with_.notifier.tell(GameNotice::Event::announced, record);
    }
  }
  if (ended.empty()) return;
  change(
      slot,
      [&](Tournament& next, const Context& /*context*/) {
        for (const game::GameRecord* record : ended) record_end(next, *record);
        return Objection();
      },
      {}, now);
}

void TournamentHost::advance(Slot& slot, Moment now) {
  const auto state = slot.hosted.state();
  if (!state->has_more_rounds()) {
    change(
        slot,
        [](Tournament& next, const Context& /*context*/) {
          finish(next);
          return Objection();
        },
        {}, now);
    return;
  }
  slot.is_busy = true;
  const auto round = std::make_shared<tournament::Round>();
  with_.background.run([round, state] { *round = pair_next(*state); },
                       [this, &slot, round] {
                         const Moment then = with_.watchdog.now();
                         if (resume_if_void(slot, then)) return;
                         slot.is_busy = false;
                         change(
                             slot,
                             [&](Tournament& next, const Context& context) {
                               begin_round(next, *round, context);
                               return Objection();
                             },
                             {}, then);
                         pump(slot, then);
                       });
}

void TournamentHost::on_game_ended(TournamentCode code, GameCode game) {
  const auto slot = slots_.find(code);
  if (slot != slots_.end()) slot->second.to_read.insert(game);
}

void TournamentHost::show(const tournament::Profiles& players) {
  for (auto& [code, slot] : slots_) {
    for (const auto& [id, player] : players) slot.hosted.show(player);
  }
}

void TournamentHost::give_up(ShardSet shards) {
  for (auto& [code, slot] : slots_) {
    if (!Topic::of(code).is_in(shards)) continue;
    for (const auto& [number, session] : slot.hosted.followers()) {
      session->tournaments.erase(code);
      if (!session->is_remote) session->elsewhere.insert(Topic::of(code));
    }
    for (const Task& task : slot.queue) task.refuse(out_of_reach());
    slot = {.code = code, .is_busy = slot.is_busy, .is_void = slot.is_busy};
  }
}

bool TournamentHost::is_busy_in(ShardSet shards) const {
  return std::ranges::any_of(slots_, [shards](const auto& entry) {
    return entry.second.is_busy && Topic::of(entry.first).is_in(shards);
  });
}

void TournamentHost::dismiss(Session& session) {
  for (const TournamentCode code : std::set(session.tournaments)) slots_.at(code).hosted.dismiss(session);
}

void TournamentHost::find_running() {
  const auto fail = [this](const Refusal& /*refusal*/, Moment now) {
    next_search_ = now.instant + retry_delay;
  };
  with_.store.read<std::vector<TournamentCode>>(
      [](const Tables& tables) { return tables.shelf.running(); }, fail,
      [this](const std::vector<TournamentCode>& codes, Moment /*now*/) {
        for (const TournamentCode code : codes) {
          if (!with_.shards.has(Topic::of(code))) continue;
          if (Slot& slot = slot_for(code); !slot.hosted.state() && slot.queue.empty())
            slot.is_in_doubt = true;
        }
      });
}

void TournamentHost::tick(Moment now) {
  if (now.instant >= next_search_) {
    next_search_ = now.instant + search_interval;
    find_running();
  }
  for (auto entry = slots_.begin(); entry != slots_.end();) {
    Slot& slot = entry->second;
    if (slot.hosted.state() && now.instant >= slot.next_full_read) {
      slot.next_full_read = now.instant + full_read_interval;
      for (const GameCode game : slot.hosted.state()->awaited_games()) slot.to_read.insert(game);
    }
    pump(slot, now);
    const auto& state = slot.hosted.state();
    if (state) slot.hosted.publish(now.instant);
    const bool is_needed = slot.is_busy || slot.is_in_doubt || !slot.hosted.followers().empty() ||
                           (state && state->is_running());
    entry = is_needed ? std::next(entry) : slots_.erase(entry);
  }
}

}  // namespace othello::runtime
