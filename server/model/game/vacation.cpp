#include "server/model/game/vacation.hpp"

#include <algorithm>

#include "protocol/slow.hpp"

namespace othello::game {
namespace {

int year_of(WallTime time) {
  return static_cast<int>(std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(time)).year());
}

}  // namespace

std::optional<SiteTime> end_of_vacation(const Vacations& vacations, SiteTime now) {
  return !vacations.empty() && now < vacations.back().ends ? std::optional(vacations.back().ends)
                                                           : std::nullopt;
}

Millis vacation_between(const Vacations& vacations, SiteTime from, SiteTime until) {
  Millis total{};
  for (const Vacation& vacation : vacations)
    total += std::max(std::min(vacation.ends, until) - std::max(vacation.begins, from), Millis{});
  return total;
}

int vacation_days_left(const Vacations& vacations, WallTime now) {
  std::int64_t left = protocol::vacation_days;
  for (const Vacation& vacation : vacations) {
    if (vacation.year == year_of(now))
      left -= std::chrono::ceil<std::chrono::days>(vacation.ends - vacation.begins).count();
  }
  return static_cast<int>(left);
}

Outcome<Vacations> with_vacation(Vacations vacations, int days, Moment now) {
  const bool is_away = end_of_vacation(vacations, now.site).has_value();
  const int left = vacation_days_left(vacations, now.wall);
  if (days == 0) {
    if (is_away) vacations.back().ends = std::max(vacations.back().begins, now.site);
  } else if (is_away) {
    return why::on_vacation_already();
  } else if (days > left) {
    return why::too_few_vacation_days(left);
  } else {
    vacations.push_back({now.site, now.site + std::chrono::days(days), year_of(now.wall)});
  }
  std::erase_if(vacations, [&](const Vacation& vacation) {
    return vacation.begins == vacation.ends || vacation.year < year_of(now.wall) - 1;
  });
  return vacations;
}

}  // namespace othello::game
