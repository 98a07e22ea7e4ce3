#include "server/store/sql/upgrade.hpp"

#include <string>
#include <string_view>

#include "protocol/names.hpp"
#include "server/store/codec/record_format.hpp"
#include "server/store/codec/tournament_format.hpp"
#include "server/store/sql/sql_tables.hpp"

namespace othello::store {
namespace {

Sql::Rows names_of_members(Sql& sql) {
  return sql.run("SELECT id, name FROM members JOIN players USING (id) WHERE name_key IS NOT NULL");
}

/// Up to schema 5, keys had Latin letters for the Greek and Cyrillic ones that look like them.
void renew_name_keys(Sql& sql) {
  for (const Row& row : names_of_members(sql))
    sql.run(
        "UPDATE members SET name_key = ?2 WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM members WHERE name_key "
        "= ?2)",
        row.number(0), protocol::name_key(row.bytes(1)));
}

bool was_forfeited(Sql& sql, GameCode code, const GameTable& unfolded) {
  const auto is_forfeit = [](const GameRecord& record) {
    return record.result && record.result->reason == Reason::forfeit;
  };
  if (const GameRecord* record = unfolded.find(code)) return is_forfeit(*record);
  const Sql::Rows rows = sql.run("SELECT record FROM games WHERE code = ?1", code);
  if (rows.empty()) return false;
  std::string_view bytes = rows.front().bytes(0);
  return is_forfeit(take_record(bytes));
}

/// Up to schema 5, only a round knew its boards' scores, and only a game knew that it was forfeited.
void join_boards_and_games(Sql& sql, const GameTable& unfolded) {
  SqlTournaments shelf(sql);
  for (const Row& row : sql.run("SELECT tournament, number, record FROM rounds")) {
    try {
      tournament::Round round = read_round(row.bytes(2), protocol::most_entrants);
      for (tournament::Board& board : round.boards)
        board.is_forfeit = board.game && board.score &&
                           (board.score->black == 0) != (board.score->white == 0) &&
                           was_forfeited(sql, *board.game, unfolded);
      shelf.save_round(protocol::TournamentCode(row.number(0)), row.count(1), {}, round);
    } catch (const Damaged&) {  // NOLINT(bugprone-empty-catch): it is reported when it is asked for
    }
  }
}

}  // namespace

void upgrade_rows(Sql& sql, int from, const GameTable& unfolded) {
  if (from >= 6) return;
  renew_name_keys(sql);
  join_boards_and_games(sql, unfolded);
}

void renew_skeletons(Sql& sql) {
  const std::string version = protocol::skeleton_version();
  if (!sql.run("SELECT 1 FROM site WHERE name = 'skeletons' AND value = ?1", Blob{version}).empty()) return;
  for (const Row& row : names_of_members(sql)) {
    const protocol::Skeletons look = protocol::skeletons_of(row.bytes(1));
    sql.run("UPDATE members SET skeleton = ?2, lower_skeleton = ?3 WHERE id = ?1", row.number(0),
            look.as_written, look.in_lower_case);
  }
  sql.run(
      "INSERT INTO site (name, value) VALUES ('skeletons', ?1) ON CONFLICT (name) DO UPDATE SET value = ?1",
      Blob{version});
}

}  // namespace othello::store
