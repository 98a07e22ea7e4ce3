#include "server/services/games/game_host.hpp"

#include <algorithm>
#include <ranges>

#include "engine/search/balanced.hpp"
#include "server/model/game/view.hpp"
#include "server/services/games/computer.hpp"

namespace othello::services {

GameHost::GameHost(Core& core, std::vector<Game> openings, GameEndListener& tournaments)
    : Service(core),
      notifier(core, tournaments),
      openings_(openings.empty() ? search::balanced_openings() : std::move(openings)) {}

GameHost::Slot& GameHost::slot_for(GameCode code) {
  Slot& slot = slots_[code];
  slot.code = code;
  return slot;
}

LiveGame& GameHost::host(Slot& slot, const game::NamedRecord& stored, Moment now) {
  LiveGame& live = slot.live.emplace(stored, core_.limits.game, core_.site.chat, now);
  live.room().set_held(is_interrupted_, now.instant);
  return live;
}

void GameHost::wake(GameCode game, Moment now) {
  if (!core_.shards.has(Topic::of(game))) {
    core_.cluster.pass_on(game, std::nullopt);
  } else if (find(game) == nullptr) {
    submit(game, {Wake{}, {.arrival = now}}, now);
  }
}

void GameHost::adjudicate(GameCode game, const Adjudication& ruling, Moment now) {
  if (core_.shards.has(Topic::of(game))) {
    submit(game, {ruling, {.arrival = now}}, now);
  } else {
    core_.cluster.pass_on(game, ruling);
  }
}

void GameHost::look(GameCode game, std::shared_ptr<const Client> client, Done<GameSnapshot> done,
                    Moment now) {
  if (core_.shards.has(Topic::of(game))) {
    submit(game, {Look{std::move(done)}, {.arrival = now, .client = std::move(client)}}, now);
  } else {
    core_.cluster.look(game, std::move(done), now);
  }
}

void GameHost::submit(GameCode code, Task task, Moment now) {
  if (!core_.shards.has(Topic::of(code))) {
    task.refuse(out_of_reach(), now);
    return;
  }
  Slot& slot = slot_for(code);
  auto place = slot.queue.end();
  if (!slot.queue.empty() && !is_one_of<Wake, Refresh, ComputerMove>(task.command)) {
    const auto is_players = [code](const Task& each) {
      return each.caller.session && each.caller.player().unfinished.contains(code);
    };
    // Half the queue is kept for the players, so that a crowd cannot shut them out.
    const int longest =
        is_players(task) ? core_.limits.queued_requests : (core_.limits.queued_requests + 1) / 2;
    if (is_at(longest, slot.queue.size())) {
      task.refuse(why::game_busy().after(retry_delay), now);
      return;
    }
    // Each line of the crowd's chat takes a commit, so a move goes before what the crowd has sent.
    const auto is_crowds = [&](const Task& each) { return each.caller.client && !is_players(each); };
    if (is_one_of<protocol::Move>(task.command) && is_players(task))
      place = std::ranges::find_if_not(slot.queue | std::views::reverse, is_crowds).base();
  }
  slot.queue.insert(place, std::move(task));
  pump(slot, now);
}

void GameHost::pump(Slot& slot, Moment now) {
  while (!slot.is_busy && !slot.queue.empty()) {
    if (!slot.live || slot.is_in_doubt || slot.awaits_refresh) {
      load(slot);
      break;
    }
    game::Room& room = slot.live->room();
    const Caller& caller = slot.queue.front().caller;
    if (caller.is_cut_off()) {
      slot.queue.pop_front();
      continue;
    }
    if (caller.session && caller.session->peer != nullptr) {
      if (const auto seat = room.record().seat_of(caller.player().profile.id))
        room.set_lag(*seat, caller.session->peer->lag());
    }

    const auto fall = flag_fall_before(*slot.live, slot.queue.front());
    if (fall && may_act_alone(slot, now)) {
      commit(slot, *fall, {Wake{}, {.arrival = caller.arrival}}, now);
      break;
    }
    Task task = std::move(slot.queue.front());
    slot.queue.pop_front();
    if (fall) {
      task.refuse(unavailable(), now);
    } else {
      run(slot, *slot.live, std::move(task), now);
    }
  }
  settle(slot, now);
}

/// Judged by when the task arrived, so that a move made in time is in time however long it waited here.
std::optional<game::Change> GameHost::flag_fall_before(const LiveGame& live, const Task& task) const {
  const Caller& caller = task.caller;
  auto fall = game::flag_fall(live.room(), caller.arrival);
  if (!fall) return fall;
  const game::GameRecord& record = live.record();
  if (is_one_of<protocol::Move>(task.command) &&
      record.seat_of(caller.player().profile.id) == record.game.turn())
    return fall;
  // A move made in time may still be on its way from the player's node, or be waiting for the game's next
  // node.
  Moment heard = caller.arrival;
  heard.instant = std::min(live.heard_from_mover(), heard.instant);
  heard.site -= std::chrono::ceil<Millis>(caller.arrival.instant - heard.instant);
  return game::flag_fall(live.room(), heard) && Topic::of(record.code).is_in(core_.shards.open())
             ? fall
             : std::nullopt;
}

void GameHost::load(Slot& slot) {
  slot.is_busy = true;
  const auto find = [code = slot.code](const Tables& tables) -> Outcome<game::NamedRecord> {
    if (auto stored = tables.find_room(code)) return std::move(*stored);
    return why::no_such_game(code.text());
  };
  core_.store.read<game::NamedRecord>(Lane::play, slot.queue.front().caller.acting(), find,
                                      [this, &slot](const Outcome<game::NamedRecord>& found, Moment now) {
                                        slot.is_busy = false;
                                        if (!std::exchange(slot.is_void, false)) on_loaded(slot, found, now);
                                        pump(slot, now);
                                      });
}

void GameHost::refresh(Slot& slot, Moment arrival) {
  slot.awaits_refresh = true;
  slot.queue.push_front({Wake{}, {.arrival = arrival}});
}

void GameHost::on_loaded(Slot& slot, const Outcome<game::NamedRecord>& found, Moment now) {
  // A game can go on without showing its ratings.
  if (std::exchange(slot.awaits_refresh, false) && !found) return;
  if (!found) {
    const Refusal refusal = found.error();
    // An unplayed game can be deleted while somebody still follows it.
    slot.is_in_doubt &= refusal.code != protocol::ErrorCode::no_such_game;
    for (const Task& task : std::exchange(slot.queue, {})) task.refuse(refusal, now);
    return;
  }
  if (!slot.live) {
    // A crash may have come between a move and its answer.
    if (host(slot, *found, now).record().conditional_answer())
      slot.queue.push_front({Wake{}, {.arrival = now}});
    return;
  }

  LiveGame& live = *slot.live;
  if (found->record.revision != live.record().revision) {
    slot.thought.reset();
    install(live, {.record = found->record}, now);
  }
  live.refresh(*found);
  // Whoever was told `unavailable` learns the outcome from this.
  if (std::exchange(slot.is_in_doubt, false)) live.repeat();
  live.publish(now);
  if (!found->rating_changes) return;
  for (const Color color : both_colors) notifier.tell_rating(found->profiles[color]);
}

void GameHost::settle(Slot& slot, Moment now) {
  if (slot.live) lobby.update(slot.live->room());
  if (slot.is_busy) return;
  if (slot.live) {
    const LiveGame& live = *slot.live;
    const bool must_retry = slot.is_in_doubt || !ask_computer(slot, live.room(), now);
    if (must_retry || slot.thought || live.has_followers() || live.record().has_deadline()) {
      const auto wake = must_retry ? std::optional(now.instant + retry_delay) : live.next_wake(now);
      if (wake) schedule(slot, *wake);
      return;
    }
  }
  const GameCode code = slot.code;
  if (slot.wake_at) wakes_.erase({*slot.wake_at, code});
  lobby.remove(code);
  slots_.erase(code);
}

bool GameHost::ask_computer(Slot& slot, const game::Room& room, Moment now) {
  const game::GameRecord& record = room.record();
  if (!record.awaits_computer() || slot.thought) return true;
  if (!may_act_alone(slot, now)) return false;
  const auto play = [this, &slot, version = record.version](Square square, Moment then) {
    slot.thought.reset();
    submit(slot.code, {ComputerMove{square, version}, {.arrival = then}}, then);
  };
  slot.thought = think(core_.searches, room, core_.random.next(), now.instant, play);
  return true;
}

/// An earlier wake-up stands: it finds nothing to do and schedules the next, which is cheaper than moving it
/// with every move.
void GameHost::schedule(Slot& slot, Instant at) {
  if (slot.wake_at && *slot.wake_at <= at) return;
  if (slot.wake_at) wakes_.erase({*slot.wake_at, slot.code});
  slot.wake_at = at;
  wakes_.emplace(at, slot.code);
}

const game::GameRecord* GameHost::find(GameCode code) const {
  const auto found = slots_.find(code);
  if (found == slots_.end()) return nullptr;
  const auto& live = found->second.live;
  return live ? &live->record() : nullptr;
}

protocol::Summary GameHost::summary(GameCode code) const {
  const auto& live = slots_.at(code).live;
  return live ? game::summary_of(live->stored(), core_.monitor.last_check()) : protocol::Summary{};
}

}  // namespace othello::services
