#pragma once

#include "server/ports/club_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlClubs final : public ports::ClubTable {
 public:
  using ClubCode = protocol::ClubCode;
  using PlayerId = protocol::PlayerId;

  explicit SqlClubs(Sql& sql) : sql_(sql) {}

  std::optional<Club> find(ClubCode code) const override;
  tournament::HostClub host_for(ClubCode code, PlayerId person) const override;
  std::vector<protocol::ClubSummary> joined_by(PlayerId player) const override;
  std::vector<protocol::ClubSummary> listed(const std::string& part, PlayerId viewer,
                                            int limit) const override;
  std::vector<ClubCode> called(const std::string& name) const override;
  std::vector<ClubCode> due_by(game::WallTime time, int limit) const override;
  void save(const Club* before, const Club& after) override;
  std::vector<tournament::Place> places_in(protocol::TournamentCode event) const override;
  void save_places(protocol::TournamentCode event, const std::vector<tournament::Place>& places) override;

 private:
  Sql& sql_;
};

}  // namespace othello::store
