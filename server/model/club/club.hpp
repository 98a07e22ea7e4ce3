#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "server/model/tournament/host_club.hpp"
#include "server/model/tournament/tournament.hpp"

namespace othello::club {

using game::WallTime;
using protocol::ClubCode;
using protocol::ClubRole;
using protocol::PlayerId;
using protocol::TournamentCode;

/// Somebody's tie to a club: as a member, an applicant, or one who is barred.
struct Tie {
  ClubRole role = ClubRole::none;
  WallTime since;

  bool operator==(const Tie&) const = default;
};

/// A weekly event. One is always to come, and when its time has come, the next is made.
struct Series {
  /// That of its first event.
  TournamentCode code;
  std::string name;
  PlayerId director;
  protocol::TournamentSettings settings;
  /// When the coming one starts by the club's own clocks, which is what stays the same from week to week.
  game::Millis local_start{};
  TournamentCode coming;
  std::optional<TournamentCode> last;
  /// Events in a row without a game.
  int idle_weeks = 0;
  std::optional<int> season;
};

struct Season {
  int number = 0;
  std::string name;
  /// For first place, second place, and so on.
  std::vector<int> points;
  /// How many of a player's results count; 0 for all.
  int best = 0;
  std::vector<TournamentCode> events;
};

struct Club {
  ClubCode code;
  std::string name;
  protocol::ClubAccess access = protocol::ClubAccess::open;
  std::string time_zone;
  std::string notice;
  /// Whoever has it can join without asking.
  protocol::LinkKey key;
  /// It is kept only to say who may see its past events.
  bool is_deleted = false;
  std::vector<Series> series;
  std::vector<Season> seasons;
  int seasons_made = 0;
  /// Stored apart, a row each.
  std::map<PlayerId, Tie> ties;

  ClubRole role_of(PlayerId player) const {
    const auto found = ties.find(player);
    return found == ties.end() ? ClubRole::none : found->second.role;
  }
  /// Those with a role in that range, the longest there first.
  std::vector<PlayerId> with_role(ClubRole least, ClubRole most = ClubRole::owner) const;
  bool is_listed() const { return !is_deleted && access != protocol::ClubAccess::link; }
  tournament::HostClub as_host() const;
  protocol::ClubSummary summary_for(PlayerId viewer) const;

  WallTime start_of(const Series& weekly) const;
  /// When a weekly event has to be made next.
  std::optional<WallTime> due() const;
  /// Null if there is none.
  Season* season(int number);
};

}  // namespace othello::club
