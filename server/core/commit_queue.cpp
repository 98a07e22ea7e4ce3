#include "server/core/commit_queue.hpp"

#include <optional>
#include <utility>

namespace othello::core {
namespace {

constexpr Millis probe_interval{500};

}  // namespace

void CommitQueue::commit(Commit commit, Instant now, std::function<void(Committed, Moment)> done) {
  if (in_flight_.empty()) monitor_.set_oldest_commit(now);
  commit.is_exclusive |= std::ranges::any_of(
      commit.games, [](const game::GameRecord& record) { return record.terms.is_slow(); });
  if (commit.is_exclusive)
    commit.add([site = monitor_.last_check().site](Tables& tables) { tables.site->advance_time(site); });
  in_flight_.push_back({now, std::move(done), commit.is_exclusive});
  store_.commit(std::move(commit), [this](Committed outcome) { on_committed(outcome); });
}

void CommitQueue::on_committed(Committed outcome) {
  const Moment now = monitor_.check();
  const InFlight commit = std::move(in_flight_.front());
  in_flight_.pop_front();
  if (commit.is_exclusive) ++exclusive_;
  monitor_.set_oldest_commit(in_flight_.empty() ? std::nullopt : std::optional(in_flight_.front().since));
  if (statistics_.on_commit) statistics_.on_commit(now.instant - commit.since);

  if (outcome == Committed::in_doubt) ++statistics_.failed_commits;
  if (outcome == Committed::in_doubt && !monitor_.store_failed_since()) {
    monitor_.on_store_failed(commit.since);
    next_probe_ = now.instant + probe_interval;
  }
  monitor_.report();
  commit.done(outcome, now);
}

void CommitQueue::tick(Instant now) {
  if (!monitor_.store_failed_since() || now < next_probe_) return;
  next_probe_ = Instant::max();
  store_.probe([this](bool works) {
    next_probe_ = monitor_.check().instant + probe_interval;
    if (works) monitor_.on_store_mended();
  });
}

}  // namespace othello::core
