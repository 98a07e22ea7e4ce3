#pragma once

#include <functional>
#include <optional>

#include "server/core/client.hpp"
#include "server/core/wall_clock.hpp"

namespace othello::core {

class Cluster;

/// A span that counts against no player's clock.
struct Interruption {
  Instant since;
  /// If so, another report follows when it ends.
  bool is_ongoing = false;
};

/// Notices when the server is not serving: the process stood still, a commit hangs, commits fail, requests
/// queue up, or the node is out of touch with its cluster.
class OutageMonitor {
 public:
  static constexpr Millis longest_stall{1000};
  /// The same for slow games, to which a shorter one is no outage.
  static constexpr std::chrono::minutes longest_slow_stall{1};
  using Listener = std::function<void(Interruption, Moment now)>;

  OutageMonitor(const Time& time, Cluster& cluster, Listener listener);

  /// Reads the time and reports any outage up to then, so that clocks are stopped before anyone looks at one.
  /// Each way into the runtime begins with this. Services never call it: they are handed the moment that it
  /// gives.
  Moment check();
  Moment last_check() const { return last_check_; }
  /// A date that has certainly come, whatever the system's clock has done of late.
  std::optional<WallTime> certain_time(Instant now) const { return wall_clock_.certain(now); }

  /// Takes the site's time from the store, if that is ahead: after a start, or a stall that other nodes had
  /// not.
  void catch_up(SiteTime stored);

  /// Requests have been waiting since then to be read, and moves may be among them. Call it again and again
  /// while that lasts: from a second on, it is an outage.
  void on_backlog(Instant since);

  // What the commit queue tells it.
  void set_oldest_commit(std::optional<Instant> since) { oldest_commit_ = since; }
  void on_store_failed(Instant since);
  void on_store_mended();
  /// Tells the listener if that has begun or ended an outage.
  void report() { report(std::nullopt); }

  std::optional<Instant> store_failed_since() const { return store_failed_since_; }
  /// As of the last check.
  std::optional<Instant> commit_hanging_since() const;

 private:
  void report(std::optional<Instant> stood_still_since);
  void read_site_time() {
    last_check_.site = site_origin_ + std::chrono::floor<Millis>(serving_.elapsed(last_check_.instant));
  }

  const Time& time_;
  Cluster& cluster_;
  Listener listener_;
  Moment last_check_ = time_.now();
  WallClock wall_clock_{last_check_};
  std::optional<Instant> out_of_touch_since_;
  std::optional<Instant> oldest_commit_;
  std::optional<Instant> store_failed_since_;
  Instant held_until_;
  Instant backlog_since_;
  Instant backlog_until_;
  /// The site's time is the one plus the other.
  SiteTime site_origin_;
  game::Stopwatch serving_;
  bool is_interrupted_ = false;
};

}  // namespace othello::core
