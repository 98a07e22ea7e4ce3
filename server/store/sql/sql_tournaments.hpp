#pragma once

#include <optional>
#include <vector>

#include "server/ports/tournament_table.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

class SqlTournaments final : public ports::TournamentTable {
 public:
  explicit SqlTournaments(Sql& sql) : sql_(sql) {}

  std::optional<Tournament> find(protocol::TournamentCode code) const override;
  std::optional<Heading> heading(protocol::TournamentCode code) const override;
  bool is_invited(protocol::PlayerId player, protocol::TournamentCode code) const override;
  std::vector<Heading> listed(int limit) const override;
  std::vector<Heading> entered_or_directed_by(protocol::PlayerId player, int limit,
                                              int offset) const override;
  std::vector<Heading> inviting(protocol::PlayerId player, int limit) const override;
  std::vector<Tournament> involving(protocol::PlayerId player) const override;
  int count_unfinished_of(protocol::PlayerId director) const override;
  std::vector<protocol::TournamentCode> running() const override;
  std::vector<protocol::TournamentCode> starting_by(game::WallTime time) const override;
  std::vector<Heading> held_by(protocol::ClubCode club, bool finished, int limit, int offset) const override;
  std::optional<ByColor<int>> score_of(game::GameCode game) const override;
  /// Writes only the rounds and participants that differ.
  void save(const Tournament* before, const Tournament& after) override;
  int delete_called_off(game::WallTime before, int limit) override;
  void add_to_log(protocol::TournamentCode code, const protocol::Ruling& ruling) override;
  std::vector<protocol::Ruling> log_of(protocol::TournamentCode code, std::int64_t before,
                                       int limit) const override;
  void save_list(protocol::PlayerId owner, const ports::StoredList& list) override;
  std::optional<ports::StoredList> list_of(const std::vector<protocol::PlayerId>& owners) const override;

  /// `number` counts from 1.
  void save_round(protocol::TournamentCode code, int number, const tournament::Round& before,
                  const tournament::Round& after);

 private:
  Sql& sql_;
};

}  // namespace othello::store
