#include "server/services/games/game_host.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "server/model/game/view.hpp"
#include "server/services/games/computer.hpp"

namespace othello::runtime {

using protocol::ErrorCode;

GameHost::Slot& GameHost::slot_for(GameCode code) {
  Slot& slot = slots_[code];
  slot.code = code;
  return slot;
}

LiveGame& GameHost::host(Slot& slot, const game::NamedRecord& stored, Moment now) {
  LiveGame& hosted = slot.hosted.emplace(stored, with_.limits.game, with_.site.chat, now.instant);
  hosted.room().set_held(is_interrupted_, now.instant);
  return hosted;
}

void GameHost::resume(const game::NamedRecord& stored, Moment now) {
  Slot& slot = slot_for(stored.record.code);
  host(slot, stored, now);
  settle(slot, now);
}

void GameHost::open(const game::NamedRecord& stored, Moment now) {
  const GameCode code = stored.record.code;
  if (with_.neighbours != nullptr) {
    // Another node may have had the shard, and the game, while this was being stored.
    submit(code, {Wake{}, {.arrival = now}}, now);
  } else if (!slots_.contains(code)) {
    // A player who reconnected may have found it in the store already.
    resume(stored, now);
  }
  ++with_.statistics.games_started;
  with_.notifier.tell(GameNotice::Event::announced, stored.record);
}

void GameHost::submit(GameCode code, Task task, Moment now) {
  if (!with_.shards.has(Topic::of(code))) {
    with_.neighbours->pass_on(code, task.command, now);
    if (!std::holds_alternative<Look>(task.command)) task.refuse(out_of_reach());
    return;
  }
  Slot& slot = slot_for(code);
  if (!std::holds_alternative<Wake>(task.command) && !std::holds_alternative<ComputerMove>(task.command)) {
    // Half the queue is kept for the players, so that a crowd cannot shut them out.
    const bool is_player = task.caller.session && task.caller.player().unfinished.contains(code);
    const int longest = is_player ? with_.limits.queued_requests : (with_.limits.queued_requests + 1) / 2;
    if (is_at(longest, slot.queue.size())) {
      task.refuse(why::game_busy().after(retry_delay));
      return;
    }
  }
  slot.queue.push_back(std::move(task));
  pump(slot, now);
}

void GameHost::pump(Slot& slot, Moment now) {
  while (!slot.is_busy && !slot.queue.empty()) {
    if (!slot.hosted || slot.is_in_doubt || slot.awaits_ratings) {
      load(slot);
      break;
    }
    game::Room& room = slot.hosted->room();
    const Caller& caller = slot.queue.front().caller;
    if (caller.is_cut_off()) {
      slot.queue.pop_front();
      continue;
    }
    if (caller.session && caller.session->peer != nullptr) {
      if (const auto seat = room.record().seat_of(caller.player().profile.id)) {
        room.set_lag(*seat, caller.session->peer->lag());
      }
    }
    const auto fall = flag_fall_before(*slot.hosted, slot.queue.front());
    if (fall && with_.watchdog.can_commit()) {
      commit(slot, *fall, {Wake{}, {.arrival = caller.arrival}}, now);
      break;
    }
    Task task = std::move(slot.queue.front());
    slot.queue.pop_front();
    fall ? task.refuse(unavailable()) : run(slot, *slot.hosted, std::move(task), now);
  }
  settle(slot, now);
}

/// Judged by when the task arrived, so that a move made in time is in time however long it waited here.
std::optional<game::Change> GameHost::flag_fall_before(const LiveGame& hosted, const Task& task) const {
  const Caller& caller = task.caller;
  auto fall = game::flag_fall(hosted.room(), caller.arrival);
  if (!fall) return fall;
  const game::GameRecord& record = hosted.record();
  if (is_one_of<protocol::Move>(task.command) &&
      record.seat_of(caller.player().profile.id) == record.game.turn())
    return fall;
  // A move may be stuck between nodes, until theirs has been heard from, or be waiting for the next owner.
  const Moment heard{std::min(hosted.heard_from_mover(), caller.arrival.instant), caller.arrival.wall};
  return game::flag_fall(hosted.room(), heard) && Topic::of(record.code).is_in(with_.shards.open())
             ? fall
             : std::nullopt;
}

void GameHost::load(Slot& slot) {
  slot.is_busy = true;
  with_.games.load_room(slot.code, [this, &slot](const std::optional<GameReader::Games>& found) {
    const Moment now = with_.watchdog.now();
    slot.is_busy = false;
    if (!std::exchange(slot.is_void, false)) on_loaded(slot, found, now);
    pump(slot, now);
  });
}

void GameHost::on_loaded(Slot& slot, const std::optional<GameReader::Games>& found, Moment now) {
  // A game can go on without showing its ratings.
  if (std::exchange(slot.awaits_ratings, false) && !found) return;
  if (!found || found->empty()) {
    const protocol::Refusal unknown = why::no_such_game(slot.code.text());
    for (const Task& task : std::exchange(slot.queue, {})) task.refuse(found ? unknown : unavailable());
    return;
  }
  const game::NamedRecord& stored = found->front();
  if (!slot.hosted) {
    host(slot, stored, now);
    return;
  }
  LiveGame& hosted = *slot.hosted;
  if (stored.record.revision != hosted.record().revision) {
    slot.thought.reset();
    install(hosted, {.record = stored.record}, now);
  }
  hosted.refresh(stored);
  // Whoever was told `unavailable` learns the outcome from this.
  if (std::exchange(slot.is_in_doubt, false)) hosted.repeat();
  hosted.publish(now.instant);
  if (!stored.rating_changes) return;
  for (const Color color : both_colors) with_.notifier.tell_rating(stored.profiles[color]);
}

void GameHost::settle(Slot& slot, Moment now) {
  if (slot.hosted) with_.lobby.update(slot.hosted->room());
  if (slot.is_busy) return;

  if (slot.hosted) {
    const LiveGame& hosted = *slot.hosted;
    const bool must_retry = slot.is_in_doubt || !ask_computer(slot, hosted.room(), now);
    if (must_retry || slot.thought || hosted.has_followers() || hosted.record().has_deadline()) {
      const auto wake = must_retry ? std::optional(now.instant + retry_delay) : hosted.next_wake();
      if (wake) schedule(slot, *wake);
      return;
    }
  }
  const GameCode code = slot.code;
  if (slot.wake_at) wakes_.erase({*slot.wake_at, code});
  with_.lobby.remove(code);
  slots_.erase(code);
}

bool GameHost::ask_computer(Slot& slot, const game::Room& room, Moment now) {
  const game::GameRecord& record = room.record();
  if (!record.awaits_computer() || slot.thought) return true;
  if (!with_.watchdog.can_commit()) return false;
  const auto play = [this, &slot, version = record.version](Square square, Moment then) {
    slot.thought.reset();
    submit(slot.code, {ComputerMove{square, version}, {.arrival = then}}, then);
  };
  slot.thought = think(with_.searches, room, with_.random.next(), now.instant, play);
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

void GameHost::wake_due(Moment now) {
  std::vector<GameCode> due;
  while (!wakes_.empty() && wakes_.begin()->first <= now.instant) {
    due.push_back(wakes_.begin()->second);
    wakes_.erase(wakes_.begin());
    slots_.at(due.back()).wake_at.reset();
  }
  for (const GameCode code : due) submit(code, {Wake{}, {.arrival = now}}, now);
}

void GameHost::dismiss(Session& session, Moment now, std::optional<Instant> lost_since) {
  for (const GameCode code : std::exchange(session.following, {})) {
    Slot& slot = slots_.at(code);
    if (!slot.hosted) continue;
    slot.hosted->dismiss(session, now.instant, lost_since);
    slot.hosted->publish(now.instant);
    settle(slot, now);
  }
}

void GameHost::set_lapsed(Session& remote, std::optional<Instant> since, Moment now) {
  remote.is_lapsed = since.has_value();
  for (const GameCode code : remote.following) {
    Slot& slot = slots_.at(code);
    if (slot.hosted) slot.hosted->on_lapse(remote, since.value_or(now.instant), now.instant);
    settle(slot, now);
  }
}

void GameHost::show(const tournament::Profiles& players, Moment now) {
  for (auto& [code, slot] : slots_) {
    if (!slot.hosted || !slot.hosted->show(players)) continue;
    slot.hosted->publish(now.instant);
    with_.lobby.update(slot.hosted->room());
  }
}

void GameHost::note_leaver(PlayerId leaver) {
  for (auto& [code, slot] : slots_) {
    if (slot.hosted && slot.hosted->record().seat_of(leaver)) slot.hosted->note_leaver();
  }
}

void GameHost::give_up(ShardSet shards, Moment now) {
  for (auto entry = slots_.begin(); entry != slots_.end();) {
    Slot& slot = (entry++)->second;
    const Topic topic = Topic::of(slot.code);
    if (!topic.is_in(shards)) continue;
    for (Session* session : slot.hosted ? slot.hosted->followers() : std::vector<Session*>()) {
      session->following.erase(slot.code);
      if (!session->is_remote) session->elsewhere.insert(topic);
    }
    for (const Task& task : slot.queue) task.refuse(out_of_reach());
    if (slot.wake_at) wakes_.erase({*slot.wake_at, slot.code});
    with_.lobby.remove(slot.code);
    slot = {.code = slot.code, .is_busy = slot.is_busy, .is_void = slot.is_busy};
    settle(slot, now);
  }
}

bool GameHost::is_busy_in(ShardSet shards) const {
  return std::ranges::any_of(slots_, [shards](const auto& entry) {
    return entry.second.is_busy && Topic::of(entry.first).is_in(shards);
  });
}

void GameHost::interrupt(Interruption interruption, Moment now) {
  is_interrupted_ = interruption.is_ongoing;
  for (auto& [code, slot] : slots_) {
    if (!slot.hosted) continue;
    LiveGame& hosted = *slot.hosted;
    hosted.room().set_held(true, interruption.since);
    hosted.room().set_held(interruption.is_ongoing, now.instant);
    if (!hosted.record().has_deadline()) continue;
    hosted.repeat();
    hosted.publish(now.instant);
    if (const auto wake = hosted.next_wake()) schedule(slot, *wake);
  }
}

const game::GameRecord* GameHost::find(GameCode code) const {
  const auto found = slots_.find(code);
  if (found == slots_.end()) return nullptr;
  const auto& hosted = found->second.hosted;
  return hosted ? &hosted->record() : nullptr;
}

protocol::Summary GameHost::summary(GameCode code) const {
  const auto& hosted = slots_.at(code).hosted;
  return hosted ? game::summary_of(hosted->stored()) : protocol::Summary{};
}

}  // namespace othello::runtime
