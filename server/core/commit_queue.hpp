#pragma once

#include <deque>
#include <functional>

#include "server/core/limits.hpp"
#include "server/core/outage_monitor.hpp"
#include "server/core/statistics.hpp"

namespace othello::core {

/// What to tell whoever asked for a change that was not stored.
inline Refusal refusal_for(Committed outcome) {
  return outcome == Committed::rejected ? why::change_rejected() : unavailable();
}

/// Every commit goes through here, so that the outage monitor hears of those that hang or fail.
class CommitQueue {
 public:
  CommitQueue(const Limits& limits, Store& store, OutageMonitor& monitor, Statistics& statistics)
      : limits_(limits), store_(store), monitor_(monitor), statistics_(statistics) {}

  /// Commit nothing while this is false: from a failed commit until a probe succeeds, or with too many
  /// waiting.
  bool is_open() const {
    return !monitor_.store_failed_since() && !is_at(limits_.queued_commits, in_flight_.size());
  }
  bool is_idle() const { return in_flight_.empty(); }

  /// How many exclusive commits have ended. Only those fill the outbox.
  std::uint64_t count_exclusive() const { return exclusive_; }

  /// An exclusive one also stores the site's time, so that no stored time is ahead of it after a crash. Any
  /// change to a slow game is made exclusive.
  void commit(Commit commit, Instant now, std::function<void(Committed, Moment)> done);
  /// Tries a failed store again from time to time.
  void tick(Instant now);

 private:
  struct InFlight {
    Instant since;
    std::function<void(Committed, Moment)> done;
    bool is_exclusive = false;
  };

  void on_committed(Committed outcome);

  const Limits& limits_;
  Store& store_;
  OutageMonitor& monitor_;
  Statistics& statistics_;
  std::deque<InFlight> in_flight_;
  std::uint64_t exclusive_ = 0;
  /// The greatest instant while a probe is under way.
  Instant next_probe_;
};

}  // namespace othello::core
