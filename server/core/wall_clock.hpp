#pragma once

#include <algorithm>
#include <chrono>
#include <optional>

#include "server/model/game/time.hpp"

namespace othello::core {

/// The date, guarded against a system clock that is wrong for a while. A jump is believed once it has lasted
/// for an hour. Until then, of the two readings, records get the later and expiry goes by the earlier, so
/// that nothing seems older than it is.
class WallClock {
 public:
  explicit WallClock(game::Moment start)
      : offset_(offset_at(start)), settles_at_(start.instant + time_to_settle) {}

  /// Takes a reading of the system's clocks, and gives it with the time to put on records.
  game::Moment read(game::Moment system) {
    const game::Millis offset = offset_at(system);
    if (std::chrono::abs(offset - last_offset_) > drift) steady_since_ = system.instant;
    last_offset_ = offset;
    if (std::chrono::abs(offset - offset_) <= drift || system.instant - steady_since_ >= time_to_believe)
      offset_ = offset;
    return {system.instant, system.wall + std::max(offset_ - offset, game::Millis{})};
  }

  /// A time that has certainly come. There is none just after the start, when a machine may not have set its
  /// clock yet.
  std::optional<game::WallTime> certain(game::Instant now) const {
    if (now < settles_at_) return std::nullopt;
    return game::WallTime(std::chrono::floor<game::Millis>(now.time_since_epoch()) +
                          std::min(offset_, last_offset_));
  }

 private:
  static constexpr std::chrono::minutes drift{1};
  static constexpr std::chrono::minutes time_to_settle{10};
  static constexpr std::chrono::hours time_to_believe{1};

  static game::Millis offset_at(game::Moment moment) {
    return moment.wall.time_since_epoch() -
           std::chrono::floor<game::Millis>(moment.instant.time_since_epoch());
  }

  /// From the monotonic clock to the date: as believed, and as last read.
  game::Millis offset_;
  game::Millis last_offset_ = offset_;
  game::Instant steady_since_;
  game::Instant settles_at_;
};

}  // namespace othello::core
