#include "server/services/games/slow_sweeper.hpp"

namespace othello::services {
namespace {

/// The most that a deadline falls late, and that a crash gives back beyond the outage.
constexpr std::chrono::seconds slow_look_interval{10};
constexpr int slow_games_at_once = 200;

}  // namespace

void SlowSweeper::start() {
  SiteTime stored;
  core_.store.read_now([&stored](const Tables& tables) { stored = tables.site->time(); });
  core_.monitor.catch_up(stored);
  next_look_ = core_.monitor.last_check().instant + slow_look_interval;
}

void SlowSweeper::tick(Moment now) {
  if (is_reading_ || !waking_.expired() || (now.instant < next_look_ && !*has_more_)) return;
  is_reading_ = true;
  *has_more_ = false;
  next_look_ = now.instant + slow_look_interval;
  core_.store.read<Agenda>(
      Lane::play, {},
      [now, shards = core_.shards.held()](const Tables& tables) {
        return Agenda{tables.site->time(), tables.games->has_slow(),
                      tables.games->due_in(shards, now.site, slow_games_at_once)};
      },
      [this](const Outcome<Agenda>& agenda, Moment then) {
        is_reading_ = false;
        if (agenda) take_in(*agenda, then);
      });
}

void SlowSweeper::take_in(const Agenda& agenda, Moment now) {
  core_.monitor.catch_up(agenda.stored_time);
  if (!core_.commits.is_open()) return;
  // Any exclusive commit stores the time. Without slow games, little depends on it, and the disk may rest.
  const Millis unstored = now.site - agenda.stored_time;
  if (unstored >= (agenda.has_slow_games ? slow_look_interval / 2 : std::chrono::minutes(10)))
    core_.commits.commit({.is_exclusive = true}, now.instant, [](Committed /*outcome*/, Moment /*then*/) {});

  const auto receipt = std::make_shared<Receipt>(
      [has_more = has_more_, is_full = std::ssize(agenda.due) == slow_games_at_once](
          std::optional<protocol::ErrorCode> refusal) { *has_more = is_full && !refusal; });
  waking_ = receipt;
  for (const GameCode code : agenda.due)
    host_.submit(code, {Wake{}, {.arrival = now, .receipt = receipt}}, now);
}

}  // namespace othello::services
