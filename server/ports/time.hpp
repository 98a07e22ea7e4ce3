#pragma once

#include "server/model/game/time.hpp"

/// What the server needs from outside. The real server and the simulator each bring their own.
namespace othello::ports {

using game::Duration;
using game::Instant;
using game::Millis;
using game::Moment;
using game::SiteTime;
using game::WallTime;

class Time {
 public:
  virtual ~Time() = default;
  /// Without the site's time, which `core::OutageMonitor` keeps.
  virtual Moment now() const = 0;
};

}  // namespace othello::ports
