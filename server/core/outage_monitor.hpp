#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "server/core/cluster.hpp"
#include "server/core/limits.hpp"
#include "server/core/statistics.hpp"
#include "server/core/wall_clock.hpp"
#include "server/ports/ports.hpp"
#include "server/ports/store.hpp"

namespace othello::runtime {

/// A span that counts against no player's clock.
struct Interruption {
  Instant since;
  /// If so, another report follows when it ends.
  bool is_ongoing = false;
};

/// Notices when the server is not serving: the process stood still, a commit hangs, commits fail, or the
/// node is out of touch with its cluster. The runtime reads the time and commits only through it.
class OutageMonitor {
 public:
  static constexpr Millis longest_stall{1000};

  using Listener = std::function<void(Interruption, Moment now)>;

  OutageMonitor(const Limits& limits, const Time& time, Writer& writer, Statistics& statistics,
                Cluster* neighbours, Listener listener);

  /// Call first on each way into the runtime, and nowhere else: any stall is then reported to the listener
  /// before a clock is read.
  Moment now();
  std::optional<game::WallTime> certain_time(Instant now) const { return wall_clock_.certain(now); }
  /// Tries a failed store again from time to time.
  void tick(Instant now);
  void commit(Commit commit, Instant now, std::function<void(Committed, Moment)> done);

  /// Commit nothing while this is false: from a failed commit until a probe succeeds, or with too many
  /// waiting.
  bool can_commit() const { return !failed_since_ && !is_at(limits_.queued_commits, in_flight_.size()); }
  bool is_ready(Instant now) const { return can_commit() && !hanging_since(now); }
  std::optional<Instant> failed_since() const { return failed_since_; }
  bool is_idle() const { return in_flight_.empty(); }

 private:
  struct InFlight {
    Instant since;
    std::function<void(Committed, Moment)> done;
  };

  std::optional<Instant> hanging_since(Instant now) const;
  void on_committed(Committed outcome);
  void report(Moment now);

  const Limits& limits_;
  const Time& time_;
  WallClock wall_clock_{time_.now()};
  Writer& writer_;
  Statistics& statistics_;
  Cluster* neighbours_;
  std::optional<Instant> out_of_touch_since_;
  Listener listener_;
  Instant last_seen_;
  std::deque<InFlight> in_flight_;
  std::optional<Instant> failed_since_;
  bool is_probing_ = false;
  Instant next_probe_;
  Instant held_until_;
  bool is_interrupted_ = false;
};

}  // namespace othello::runtime
