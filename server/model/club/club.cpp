#include "server/model/club/club.hpp"

#include <algorithm>

#include "protocol/time_zone.hpp"

namespace othello::club {

std::vector<PlayerId> Club::with_role(ClubRole least, ClubRole most) const {
  std::vector<PlayerId> players;
  for (const auto& [player, tie] : ties) {
    if (tie.role >= least && tie.role <= most) players.push_back(player);
  }
  std::ranges::stable_sort(players, {}, [this](PlayerId player) { return ties.at(player).since; });
  return players;
}

tournament::HostClub Club::as_host() const {
  tournament::HostClub host{access == protocol::ClubAccess::open};
  for (const auto& [player, tie] : ties) host.roles[player] = tie.role;
  return host;
}

protocol::ClubSummary Club::summary_for(PlayerId viewer) const {
  protocol::ClubSummary summary{code, name, access, static_cast<int>(with_role(ClubRole::member).size()),
                                role_of(viewer)};
  if (summary.role >= ClubRole::organiser)
    summary.requests = static_cast<int>(with_role(ClubRole::applicant, ClubRole::applicant).size());
  return summary;
}

WallTime Club::start_of(const Series& weekly) const {
  return protocol::utc_time(protocol::LocalTime(weekly.local_start), time_zone);
}

std::optional<WallTime> Club::due() const {
  std::optional<WallTime> first;
  for (const Series& weekly : series) first = std::min(first.value_or(WallTime::max()), start_of(weekly));
  return first;
}

Season* Club::season(int number) {
  const auto found = std::ranges::find(seasons, number, &Season::number);
  return found == seasons.end() ? nullptr : &*found;
}

}  // namespace othello::club
