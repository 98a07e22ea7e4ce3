#include "server/core/commit_queue.hpp"

#include <optional>
#include <utility>

namespace othello::core {
namespace {

constexpr Millis probe_interval{500};

}  // namespace

void CommitQueue::commit(Commit commit, Instant now, std::function<void(Committed, Moment)> done) {
  if (in_flight_.empty()) monitor_.set_oldest_commit(now);
  in_flight_.push_back({now, std::move(done)});
  store_.commit(std::move(commit), [this](Committed outcome) { on_committed(outcome); });
}

void CommitQueue::on_committed(Committed outcome) {
  const Moment now = monitor_.check();
  const InFlight commit = std::move(in_flight_.front());
  in_flight_.pop_front();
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
