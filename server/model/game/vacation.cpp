#include "server/model/game/vacation.hpp"

#include <algorithm>

#include "protocol/slow.hpp"

namespace othello::game {
namespace {

int year_of(WallTime time) {
  return static_cast<int>(std::chrono::year_month_day(std::chrono::floor<std::chrono::days>(time)).year());
}

int days_left_in(int year, const Vacations& vacations) {
  std::int64_t left = protocol::vacation_days;
  for (const Vacation& vacation : vacations) {
    if (vacation.year == year)
      left -= std::chrono::ceil<std::chrono::days>(vacation.ends - vacation.begins).count();
  }
  return static_cast<int>(left);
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
  return days_left_in(year_of(now), vacations);
}

Outcome<Vacations> with_vacation(Vacations vacations, int days, Moment now) {
  const bool is_away = end_of_vacation(vacations, now.site).has_value();
  if (days > 0) {
    if (!is_away) vacations.push_back({now.site, now.site, year_of(now.wall)});
    Vacation& present = vacations.back();
    present.ends =
        present.begins + std::chrono::floor<std::chrono::days>(std::max(now.site - present.begins, Millis{}));
    const int left = days_left_in(present.year, vacations);
    if (days > left) return why::too_few_vacation_days(left);
    present.ends += std::chrono::days(days);
  } else if (is_away) {
    vacations.back().ends = std::max(vacations.back().begins, now.site);
  }
  std::erase_if(vacations, [&](const Vacation& vacation) {
    return vacation.begins == vacation.ends || vacation.year < year_of(now.wall) - 1;
  });
  return vacations;
}

}  // namespace othello::game
