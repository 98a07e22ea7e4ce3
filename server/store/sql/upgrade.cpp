#include "server/store/sql/upgrade.hpp"

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <sodium.h>
#include <spdlog/spdlog.h>

#include "protocol/names.hpp"
#include "server/model/accounts/guest_token.hpp"
#include "server/store/codec/positional_tournaments.hpp"
#include "server/store/codec/record_format.hpp"
#include "server/store/codec/tournament_format.hpp"
#include "server/store/sql/sql_games.hpp"
#include "server/store/sql/sql_tournaments.hpp"

namespace othello::store {
namespace {

Sql::Rows names_of_members(Sql& sql) {
  return sql.run("SELECT id, name FROM members JOIN players USING (id) WHERE name_key IS NOT NULL");
}

/// A damaged record is left as it is, and is reported when it is asked for.
void unless_damaged(const std::function<void()>& convert) try { convert(); } catch (const Damaged& damage) {
  spdlog::warn("a stored record was not migrated: {}", damage.what());
}

/// Up to schema 6, the journal also held games that had no row yet, and changes to the columns that queries
/// use.
void empty_journal(Sql& sql) {
  std::map<game::GameCode, game::GameRecord> newest;
  for (const Row& row : sql.run("SELECT records FROM journal ORDER BY number")) {
    for (std::string_view rest = row.bytes(0); !rest.empty();) {
      const game::GameRecord record = take_record(rest);
      newest.insert_or_assign(record.code, record);
    }
  }
  std::vector<const game::GameRecord*> records;
  records.reserve(newest.size());
  for (const auto& [code, record] : newest) records.push_back(&record);
  // The rows of some may be up to date already.
  std::ignore = write_game_rows(sql, records);
  sql.run("DELETE FROM journal");
}

/// Up to schema 5, only its game knew that a board was forfeited.
void mark_forfeits(Sql& sql, tournament::Round& round) {
  const JournalCache none;
  for (tournament::Board& board : round.boards) {
    if (!board.game || !board.score || (board.score->black == 0) == (board.score->white == 0)) continue;
    unless_damaged([&] {
      const auto record = SqlGames(sql, none).find(board.game.value_or(game::GameCode()));
      board.is_forfeit |= record && record->result && record->result->reason == Reason::forfeit &&
                          record->result->score == board.score;
    });
  }
}

void tag_tournament(Sql& sql, protocol::TournamentCode code) {
  std::vector<std::string> rounds;
  for (const Row& row : sql.run("SELECT record FROM rounds WHERE tournament = $1 ORDER BY number", code))
    rounds.push_back(row.bytes(0));
  tournament::Tournament old = read_positional_tournament(
      sql.run("SELECT record FROM tournaments WHERE code = $1", code).at(0).bytes(0), rounds);
  sql.run("UPDATE tournaments SET record = $2, entries = $3 WHERE code = $1", code, Blob{write_heading(old)},
          Blob{write_entries(old)});
  for (int index = 0; index < std::ssize(old.rounds); ++index) {
    mark_forfeits(sql, old.rounds[index]);
    SqlTournaments(sql).save_round(code, index + 1, {}, old.rounds[index]);
  }
}

}  // namespace

void make_site_key(Sql& sql) {
  std::string key(sizeof(accounts::SiteKey), '\0');
  randombytes_buf(key.data(), key.size());
  sql.run("INSERT INTO site (name, value) VALUES ('key', $1)", Blob{key});
}

/// Up to schema 5, keys had Latin letters for the Greek and Cyrillic ones that look like them.
void renew_name_keys(Sql& sql) {
  for (const Row& row : names_of_members(sql))
    sql.run(
        "UPDATE members SET name_key = $2 WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM members WHERE name_key "
        "= $2)",
        row.number(0), protocol::name_key(row.bytes(1)));
}

void upgrade_games_and_tournaments(Sql& sql) {
  if (sql.dialect() == Dialect::sqlite) empty_journal(sql);
  // These were stored to be kept for ever.
  sql.run("UPDATE games SET unplayed = 0 WHERE unplayed = 1");
  for (const Row& row : sql.run("SELECT code FROM tournaments"))
    unless_damaged([&] { tag_tournament(sql, protocol::TournamentCode(row.number(0))); });
  // Nobody knows when the reviews were last opened, so their time starts now.
  sql.run("UPDATE reviews SET opened_at = $1",
          std::chrono::floor<game::Millis>(std::chrono::system_clock::now()));
}

void renew_skeletons(Sql& sql) {
  const std::string version = protocol::skeleton_version();
  if (!sql.run("SELECT 1 FROM site WHERE name = 'skeletons' AND value = $1", Blob{version}).empty()) return;
  for (const Row& row : names_of_members(sql)) {
    const protocol::Skeletons look = protocol::skeletons_of(row.bytes(1));
    sql.run("UPDATE members SET skeleton = $2, lower_skeleton = $3 WHERE id = $1", row.number(0),
            look.as_written, look.in_lower_case);
  }
  sql.run(
      "INSERT INTO site (name, value) VALUES ('skeletons', $1) ON CONFLICT (name) DO UPDATE SET value = $1",
      Blob{version});
}

}  // namespace othello::store
