#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>

namespace othello::game {

using Millis = std::chrono::milliseconds;
/// Monotonic, and meaningless in another process: never stored.
using Instant = std::chrono::steady_clock::time_point;
using Duration = Instant::duration;
using WallTime = std::chrono::sys_time<Millis>;

/// How long the site has served, over all its restarts and on any node. Slow games run on it, so an outage
/// takes nothing from them, and neither does setting the system's clock.
using SiteTime = std::chrono::time_point<struct SiteClock, Millis>;

/// As 2026-03-14T09:30:00Z.
std::string iso_text(WallTime time);

struct Moment {
  Instant instant;
  WallTime wall;
  SiteTime site;

  /// The date at which that will be, if there is no outage before; as the protocol writes dates.
  Millis date_of(SiteTime time) const { return wall.time_since_epoch() + (time - site); }
};

/// Adds up the spans during which it runs.
class Stopwatch {
 public:
  /// `at` may lie in the past, to stop as of the start of a stall that was noticed later.
  void run(bool running, Instant at) {
    if (running == since_.has_value()) return;
    banked_ = elapsed(at);
    since_ = running ? std::optional(at) : std::nullopt;
  }

  Duration elapsed(Instant now) const {
    return banked_ + (since_ ? std::max(now - *since_, Duration{}) : Duration{});
  }

  /// When it will show `total`, if it is running.
  std::optional<Instant> reaches(Duration total) const {
    if (!since_) return std::nullopt;
    return *since_ + total - banked_;
  }

 private:
  Duration banked_{};
  std::optional<Instant> since_;
};

}  // namespace othello::game
