#pragma once

#include <optional>
#include <vector>

#include "protocol/refusal.hpp"
#include "server/model/game/time.hpp"

namespace othello::game {

/// A span in which a member's slow clocks stand.
struct Vacation {
  SiteTime begins;
  SiteTime ends;
  /// The calendar year whose days it takes.
  int year = 0;

  bool operator==(const Vacation&) const = default;
};

/// A member's, oldest first. They do not overlap.
using Vacations = std::vector<Vacation>;

/// None unless they are on one.
std::optional<SiteTime> end_of_vacation(const Vacations& vacations, SiteTime now);
/// How much of that span is vacation.
Millis vacation_between(const Vacations& vacations, SiteTime from, SiteTime until);
/// Of this year's. A day that has begun counts whole, so that no clock is stopped for free.
int vacation_days_left(const Vacations& vacations, WallTime now);

/// With one of that many more days, the one that has begun included, or for 0 with the present one ended. It
/// leaves out those that no longer matter.
Outcome<Vacations> with_vacation(Vacations vacations, int days, Moment now);

}  // namespace othello::game
