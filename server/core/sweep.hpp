#pragma once

#include <chrono>

#include "server/core/core.hpp"

namespace othello::core {

/// Deletes rows once they are old enough. It looks every hour, and works in slices so that no move waits long
/// behind it.
class Sweep {
 public:
  /// Deletes up to `limit` rows from before that time, and returns how many.
  using Delete = int (*)(Tables&, WallTime before, int limit);

  Sweep(Core& core, std::chrono::days kept_for, Delete rows)
      : core_(core), kept_for_(kept_for), delete_(rows) {}

  void tick(Moment now) {
    constexpr int slice = 200;
    // One node does it for all.
    if (now.instant < next_ || !core_.shards.has(Topic::presence()) || !core_.commits.is_open()) return;
    const auto certain = core_.monitor.certain_time(now.instant);
    if (!certain) return;
    next_ = Instant::max();
    core_.store.write<int>(
        {},
        [rows = delete_, before = *certain - kept_for_](Tables& tables) {
          return rows(tables, before, slice);
        },
        now,
        [this](const Outcome<int>& deleted, Moment then) {
          next_ = deleted && *deleted >= slice ? then.instant : then.instant + std::chrono::hours(1);
        });
  }

 private:
  Core& core_;
  std::chrono::days kept_for_;
  Delete delete_;
  Instant next_;
};

}  // namespace othello::core
