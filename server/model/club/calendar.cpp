#include <algorithm>
#include <chrono>

#include "protocol/time_zone.hpp"
#include "server/model/club/decide.hpp"

namespace othello::club {
namespace {

constexpr int most_series = 7;
/// Longer than a summer's break.
constexpr int most_idle_weeks = 10;

tournament::Tournament next_event(Club& club, Series& weekly, TournamentCode code, WallTime now) {
  while (club.start_of(weekly) <= now) weekly.local_start += std::chrono::weeks(1);
  if (club.role_of(weekly.director) < ClubRole::organiser)
    weekly.director = club.with_role(ClubRole::owner).at(0);
  weekly.last = std::exchange(weekly.coming, code);
  if (Season* season = club.season(weekly.season.value_or(0)); season == nullptr || add_event(*season, code))
    weekly.season.reset();
  tournament::Tournament event{.code = code,
                               .name = weekly.name,
                               .director = weekly.director,
                               .settings = weekly.settings,
                               .created_at = now};
  event.settings.starts_at = club.start_of(weekly).time_since_epoch();
  return event;
}

}  // namespace

Objection hold(Club& club, const tournament::Tournament& event, std::optional<int> season,
               const Actor& actor) {
  if (auto refusal = unless_organiser(club, actor)) return refusal;
  if (season) {
    Season* chosen = club.season(*season);
    if (chosen == nullptr) return why::no_such_season();
    if (auto refusal = add_event(*chosen, event.code)) return refusal;
  }
  const auto start = event.set_start();
  if (!event.settings.weekly || !start) return std::nullopt;
  if (std::ssize(club.series) >= most_series) return why::too_many_series(most_series);
  Series& weekly = club.series.emplace_back(
      Series{.code = event.code,
             .name = event.name,
             .director = event.director,
             .settings = event.settings,
             .local_start = protocol::local_time(*start, club.time_zone).time_since_epoch(),
             .coming = event.code,
             .season = season});
  weekly.settings.options.date.reset();
  weekly.settings.options.last_date.reset();
  return std::nullopt;
}

Objection apply(Club& club, const protocol::EndSeries& request, const Actor& actor) {
  if (auto refusal = unless_organiser(club, actor)) return refusal;
  std::erase_if(club.series, [&](const Series& weekly) {
    return weekly.code == request.series || weekly.coming == request.series;
  });
  return std::nullopt;
}

std::vector<tournament::Tournament> repeat_events(Club& club, WallTime now,
                                                  const std::function<TournamentCode()>& new_code,
                                                  const std::function<bool(TournamentCode)>& was_played) {
  std::vector<tournament::Tournament> events;
  for (Series& weekly : club.series) {
    if (club.start_of(weekly) > now) continue;
    // This week's is only just starting.
    if (weekly.last) weekly.idle_weeks = was_played(*weekly.last) ? 0 : weekly.idle_weeks + 1;
    if (weekly.idle_weeks < most_idle_weeks) events.push_back(next_event(club, weekly, new_code(), now));
  }
  std::erase_if(club.series, [](const Series& weekly) { return weekly.idle_weeks >= most_idle_weeks; });
  return events;
}

}  // namespace othello::club
