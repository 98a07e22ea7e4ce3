// What happens to many games at once: a start, a closed connection, a new name, an outage, a hand-over.
#include <algorithm>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "server/services/games/game_host.hpp"

namespace othello::services {

/// A game on a live clock is always in memory.
void GameHost::start() {
  std::vector<game::NamedRecord> ticking;
  core_.store.read_now([&, shards = core_.shards.held()](const Tables& tables) {
    for (const GameCode code : tables.games->ticking_in(shards)) {
      if (auto stored = tables.find_room(code)) ticking.push_back(std::move(*stored));
    }
  });
  const Moment now = core_.monitor.check();
  for (const game::NamedRecord& stored : ticking) {
    Slot& slot = slot_for(stored.record.code);
    host(slot, stored, now);
    settle(slot, now);
  }
}

void GameHost::tick(Moment now) {
  std::vector<GameCode> due;
  while (!wakes_.empty() && wakes_.begin()->first <= now.instant) {
    due.push_back(wakes_.begin()->second);
    wakes_.erase(wakes_.begin());
    slots_.at(due.back()).wake_at.reset();
  }
  for (const GameCode code : due) submit(code, {Wake{}, {.arrival = now}}, now);
}

void GameHost::on_close(Session& session, Moment now, std::optional<Instant> lost_since) {
  for (const GameCode code : std::exchange(session.following, {})) {
    Slot& slot = slots_.at(code);
    if (!slot.live) continue;
    slot.live->dismiss(session, now, lost_since);
    slot.live->publish(now);
    settle(slot, now);
  }
}

void GameHost::set_lapsed(Session& remote, std::optional<Instant> since, Moment now) {
  remote.is_lapsed = since.has_value();
  for (const GameCode code : remote.following) {
    Slot& slot = slots_.at(code);
    if (slot.live) slot.live->on_lapse(remote, since.value_or(now.instant), now);
    settle(slot, now);
  }
}

/// Any game may have one of them in a seat or in its chat, so a burst of changes shares one look at all
/// games.
void GameHost::on_profiles(const tournament::Profiles& players) {
  const bool is_planned = !unshown_.empty();
  for (const auto& [id, player] : players) unshown_[id] = player;
  if (is_planned) return;
  core_.loop.run(nullptr, [this](Moment now) {
    const tournament::Profiles changed = std::exchange(unshown_, {});
    std::vector<GameCode> slow;
    for (auto& [code, slot] : slots_) {
      if (!slot.live || !slot.live->show(changed)) continue;
      slot.live->publish(now);
      lobby.update(slot.live->room());
      if (slot.live->record().terms.is_slow()) slow.push_back(code);
    }
    // The change may be a vacation.
    for (const GameCode code : slow) submit(code, {Refresh{}, {.arrival = now}}, now);
  });
}

void GameHost::note_leaver(PlayerId leaver) {
  for (auto& [code, slot] : slots_) {
    if (slot.live && slot.live->record().seat_of(leaver)) slot.live->note_leaver();
  }
}

void GameHost::on_interruption(Interruption interruption, Moment now) {
  is_interrupted_ = interruption.is_ongoing;
  for (auto& [code, slot] : slots_) {
    if (!slot.live) continue;
    LiveGame& live = *slot.live;
    live.room().set_held(true, interruption.since);
    live.room().set_held(interruption.is_ongoing, now.instant);
    if (!live.record().has_deadline() && !live.record().is_slow_and_playing()) continue;
    live.repeat();
    live.publish(now);
    if (const auto wake = live.next_wake(now)) schedule(slot, *wake);
  }
}

void GameHost::rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) {
  if (topic.kind == Topic::Kind::game)
    submit(GameCode(topic.code), {Rejoin{session}, nobody}, nobody.arrival);
}

void GameHost::on_shards_lost(ShardSet shards, Moment now) {
  for (auto entry = slots_.begin(); entry != slots_.end();) {
    Slot& slot = (entry++)->second;
    const Topic topic = Topic::of(slot.code);
    if (!topic.is_in(shards)) continue;
    for (Session* session : slot.live ? slot.live->followers() : std::vector<Session*>()) {
      session->following.erase(slot.code);
      if (!session->is_remote) session->elsewhere.insert(topic);
    }
    for (const Task& task : slot.queue) task.refuse(out_of_reach(), now);
    if (slot.wake_at) wakes_.erase({*slot.wake_at, slot.code});
    lobby.remove(slot.code);
    slot = {.code = slot.code, .is_busy = slot.is_busy, .is_void = slot.is_busy};
    settle(slot, now);
  }
}

bool GameHost::is_busy_in(ShardSet shards) const {
  return std::ranges::any_of(slots_, [shards](const auto& entry) {
    return entry.second.is_busy && Topic::of(entry.first).is_in(shards);
  });
}

}  // namespace othello::services
