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
        if (agenda) return take_in(*agenda, then);
        // Only a commit that fails stops the clocks, and a quiet server makes no other.
        store_time(then);
      });
}

/// Every exclusive commit stores the site's time, so an empty one is enough.
void SlowSweeper::store_time(Moment now) {
  if (core_.commits.is_open())
    core_.commits.commit({.is_exclusive = true}, now.instant, [](Committed /*outcome*/, Moment /*then*/) {});
}

void SlowSweeper::take_in(const Agenda& agenda, Moment now) {
  core_.monitor.catch_up(agenda.stored_time);
  if (!core_.commits.is_open()) return;
  // Without slow games, and without nodes that would start from it, little depends on it, and the disk may
  // rest.
  const bool matters = agenda.has_slow_games || core_.shards.lease_of(Topic::presence());
  if (now.site - agenda.stored_time >= (matters ? slow_look_interval / 2 : std::chrono::minutes(10)))
    store_time(now);

  const auto receipt = std::make_shared<Receipt>(
      [has_more = has_more_, is_full = std::ssize(agenda.due) == slow_games_at_once](
          std::optional<protocol::ErrorCode> refusal) { *has_more = is_full && !refusal; });
  waking_ = receipt;
  for (const GameCode code : agenda.due)
    host_.submit(code, {Wake{}, {.arrival = now, .receipt = receipt}}, now);
}

}  // namespace othello::services
