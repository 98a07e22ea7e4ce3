#pragma once

#include <optional>
#include <string>
#include <vector>

#include "server/model/club/club.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

using protocol::ClubCode;

class ClubTable {
 public:
  using Club = club::Club;

  virtual ~ClubTable() = default;

  /// Also a deleted one.
  virtual std::optional<Club> find(ClubCode code) const = 0;
  /// It has the role of that person alone.
  virtual tournament::HostClub host_for(ClubCode code, PlayerId person) const = 0;
  /// Those that the player is in, or has asked to join.
  virtual std::vector<protocol::ClubSummary> joined_by(PlayerId player) const = 0;
  /// The largest of those whose `name_key` holds `part`, with the role of `viewer`.
  virtual std::vector<protocol::ClubSummary> listed(const std::string& part, PlayerId viewer,
                                                    int limit) const = 0;
  virtual std::vector<ClubCode> called(const std::string& name) const = 0;
  /// Those for which a weekly event has to be made.
  virtual std::vector<ClubCode> due_by(WallTime time, int limit) const = 0;
  /// `before` is what is stored, or null for a new one.
  virtual void save(const Club* before, const Club& after) = 0;

  /// Of a club's event that is finished; none otherwise.
  virtual std::vector<tournament::Place> places_in(TournamentCode event) const = 0;
  virtual void save_places(TournamentCode event, const std::vector<tournament::Place>& places) = 0;

  /// A club by link is refused as if there were none, unless the viewer is in it or has its key.
  Outcome<Club> find_for(ClubCode code, const tournament::Viewer& viewer,
                         std::optional<protocol::LinkKey> key = {}) const {
    auto club = find(code);
    if (!club || club->is_deleted ||
        !(club->is_listed() || key == club->key || club->as_host().may_view(viewer)))
      return why::no_such_club();
    return std::move(*club);
  }
};

}  // namespace othello::ports
