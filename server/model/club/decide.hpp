#pragma once

#include <functional>
#include <vector>

#include "server/model/club/club.hpp"

/// What requests do to a club. Each changes a copy, which is thrown away if the request is refused.
namespace othello::club {

struct Actor {
  PlayerId id;
  /// Of the site. They may do what a club's owner may.
  bool is_admin = false;
  WallTime now;
  /// In case the club needs a new one.
  protocol::LinkKey new_key;
};

[[nodiscard]] Objection unless_organiser(const Club& club, const Actor& actor);

// membership.cpp
Club found(const protocol::CreateClub& request, ClubCode code, const Actor& founder);
[[nodiscard]] Objection apply(Club& club, const protocol::ChangeClub& request, const Actor& actor);
[[nodiscard]] Objection apply(Club& club, const protocol::JoinClub& request, const Actor& actor);
[[nodiscard]] Objection apply(Club& club, const protocol::LeaveClub& request, const Actor& actor);
[[nodiscard]] Objection apply(Club& club, const protocol::SetClubRole& request, const Actor& actor);
[[nodiscard]] Objection apply(Club& club, const protocol::DeleteClub& request, const Actor& actor);
/// For a member who is deleted or banned. The longest-serving organiser, or else member, takes over from an
/// owner.
void see_off(Club& club, PlayerId leaver);

// calendar.cpp
/// Takes a new event, as weekly and into a season if it is to be.
[[nodiscard]] Objection hold(Club& club, const tournament::Tournament& event, std::optional<int> season,
                             const Actor& actor);
[[nodiscard]] Objection apply(Club& club, const protocol::EndSeries& request, const Actor& actor);
/// The next event of each series whose time has come. A series that nobody comes to any more ends.
std::vector<tournament::Tournament> repeat_events(Club& club, WallTime now,
                                                  const std::function<TournamentCode()>& new_code,
                                                  const std::function<bool(TournamentCode)>& was_played);

// seasons.cpp
/// The events must be the club's. A new season comes last.
[[nodiscard]] Objection apply(Club& club, const protocol::SetSeason& request, const Actor& actor);
[[nodiscard]] Objection apply(Club& club, const protocol::DeleteSeason& request, const Actor& actor);
[[nodiscard]] Objection add_event(Season& season, TournamentCode event);

struct EventPlaces {
  TournamentCode event;
  std::vector<tournament::Place> places;
};

/// Best first. Players with an account have only their ids.
std::vector<protocol::SeasonPlacing> season_standings(const Season& season,
                                                      const std::vector<EventPlaces>& events);

}  // namespace othello::club
