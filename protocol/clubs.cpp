#include "protocol/clubs.hpp"

#include <algorithm>
#include <functional>

#include "engine/text/ascii.hpp"
#include "protocol/text.hpp"
#include "protocol/time_zone.hpp"

namespace othello::protocol {

void CreateClub::validate() {
  name = clean_title(name);
  if (time_zone) *time_zone = clean_time_zone(*time_zone);
}

void ListClubs::validate() {
  if (search) *search = trimmed(*search).empty() ? "" : clean_search(*search, "search");
}

void ChangeClub::validate() {
  if (name) *name = clean_title(*name);
  if (time_zone) *time_zone = clean_time_zone(*time_zone);
  if (notice) *notice = clean_notice(*notice);
}

void SetClubRole::validate() const {
  require(role != ClubRole::applicant, why::wrong_value, "role", "none, barred, member, organiser or owner");
}

void SetSeason::validate() {
  constexpr int most_points = 10'000;
  require(season || name, why::missing_field, type, "name");
  if (name) *name = clean_title(*name);
  require(!points || (!points->empty() && std::ssize(*points) <= most_scoring_places &&
                      points->front() <= most_points && std::ranges::is_sorted(*points, std::greater{})),
          why::bad_points_table, most_scoring_places, most_points);
  require(best.value_or(0) <= most_season_events, why::out_of_range, "best", 0, most_season_events);
  require(!add || std::ssize(*add) <= most_season_events, why::season_full, most_season_events);
}

}  // namespace othello::protocol
