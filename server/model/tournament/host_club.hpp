#pragma once

#include <map>

#include "protocol/clubs.hpp"
#include "server/model/tournament/tournament.hpp"

namespace othello::tournament {

/// Who is looking.
struct Viewer {
  /// See `Player::person`: a member's bots go where the member may.
  protocol::PlayerId person;
  bool is_admin = false;
};

/// What an event needs to know of the club that holds it.
struct HostClub {
  bool is_open = false;
  std::map<protocol::PlayerId, protocol::ClubRole> roles;

  bool has(protocol::PlayerId person, protocol::ClubRole least = protocol::ClubRole::member) const {
    const auto found = roles.find(person);
    return found != roles.end() && found->second >= least;
  }
  /// The one rule for a club's page, its seasons and its own events.
  bool may_view(const Viewer& viewer) const { return is_open || viewer.is_admin || has(viewer.person); }
};

/// Whoever made a club's event directs it only while they are an organiser.
inline bool may_direct(const Tournament& tournament, const HostClub& club, PlayerId player, bool is_admin) {
  if (is_admin || club.has(player, protocol::ClubRole::organiser)) return true;
  return tournament.is_directed_by(player) && !(tournament.settings.club && player == tournament.director);
}

}  // namespace othello::tournament
