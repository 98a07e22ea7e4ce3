#pragma once

#include <optional>
#include <vector>

#include "server/store/sql/sql_accounts.hpp"

namespace othello::store {

class SqlTournaments final : public tournament::TournamentTable {
 public:
  explicit SqlTournaments(Sql& sql) : sql_(sql) {}

  bool contains(protocol::TournamentCode code) const;
  /// Writes only the rounds and entrants that differ.
  void save(const runtime::TournamentChange& change);
  void save_round(protocol::TournamentCode code, int number, const tournament::Round& before,
                  const tournament::Round& after);
  /// Of the board at which that game was the last to be played.
  std::optional<ByColor<int>> score_of(game::GameCode game) const;

  std::optional<tournament::Tournament> find(protocol::TournamentCode code) const override;
  std::vector<tournament::Heading> listed(int limit) const override;
  std::vector<tournament::Heading> entered_or_directed_by(protocol::PlayerId player,
                                                          int limit) const override;
  std::vector<tournament::Heading> inviting(protocol::PlayerId player, int limit) const override;
  std::vector<tournament::Heading> involving(protocol::PlayerId player) const override;
  int unfinished_of(protocol::PlayerId director) const override;
  std::vector<protocol::TournamentCode> running() const override;

 private:
  Sql& sql_;
};

/// The tables that every store keeps in SQL, on one connection.
class SqlTables {
 public:
  explicit SqlTables(Sql& sql) : roll(sql), shelf(sql), sql_(sql) {}

  /// Whether the commit has a new tournament whose code is in use.
  bool is_taken(const runtime::Commit& commit) const;
  /// Does all of a commit but store its games.
  void apply(const runtime::Commit& commit);
  game::NamedRecord named(const game::GameRecord& record) const;
  game::NamedRecord with_chat(const game::GameRecord& record) const;
  /// Empty if there is none.
  std::vector<search::Judgement> review_of(const Game& game) const;
  runtime::StoredSite site() const { return {roll.is_closed(), roll.last_change()}; }
  runtime::Tables view() const { return {roll, shelf}; }

  SqlAccounts roll;
  SqlTournaments shelf;

 private:
  Sql& sql_;
};

}  // namespace othello::store
