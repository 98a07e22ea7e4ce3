#include "server/store/sql/sql_tournaments.hpp"

#include <map>
#include <span>
#include <stdexcept>
#include <utility>

#include "server/store/codec/tournament_format.hpp"

namespace othello::store {
namespace {

using protocol::PlayerId;
using protocol::TournamentCode;
using tournament::Heading;
using tournament::Tournament;

std::vector<Heading> headings_in(const Sql::Rows& rows) {
  std::vector<Heading> headings;
  for (const Row& row : rows) headings.push_back(read_heading(row.bytes(0)));
  return headings;
}

/// With whether each is invited.
std::map<PlayerId, bool> people_in(const Tournament* tournament) {
  if (tournament == nullptr) return {};
  std::map<PlayerId, bool> people;
  for (const PlayerId player : tournament->accounts()) people[player] = false;
  for (const tournament::Entrant& entrant : tournament->invited) people[entrant.id] = true;
  return people;
}

void delete_parts(Sql& sql, TournamentCode code) {
  for (const std::string table : {"rounds", "participants", "rulings", "arena_players", "event_places"})
    sql.run("DELETE FROM " + table + " WHERE tournament = $1", code);
}

}  // namespace

void SqlTournaments::save(const Tournament* before, const Tournament& after) {
  if (after.is_deleted()) {
    sql_.run("DELETE FROM tournaments WHERE code = $1", after.code);
    return delete_parts(sql_, after.code);
  }
  const bool was_called_off = after.status == protocol::Status::aborted;
  if (before != nullptr && before->status == protocol::Status::aborted && !heading(before->code))
    throw std::runtime_error("a tournament was changed after it had been deleted");
  const int written = sql_.count_rows(
      "INSERT INTO tournaments (code, director, listed, ended, running, created_at, record, revision, "
      "entries, club, starts_at, held_at, called_off_at) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13) ON CONFLICT (code) "
      "DO UPDATE SET director = $2, listed = $3, ended = $4, running = $5, record = $7, revision = $8, "
      "entries = $9, club = $10, starts_at = $11, held_at = $12, called_off_at = $13 "
      "WHERE tournaments.revision < $8 RETURNING 1",
      after.code, after.director, after.settings.is_public && !was_called_off, has_ended(after.status),
      after.is_running(), after.created_at, Blob{write_heading(after)}, after.revision,
      Blob{write_entries(after)}, was_called_off ? std::nullopt : after.settings.club, after.set_start(),
      after.held_at(), was_called_off ? after.finished_at : std::nullopt);
  if (written == 0) throw std::runtime_error("a tournament was changed from a revision that is out of date");

  const tournament::Round unpaired;
  for (int index = 0; index < std::ssize(after.rounds); ++index) {
    const bool is_new = before == nullptr || index >= std::ssize(before->rounds);
    if (is_new || before->rounds[index] != after.rounds[index])
      save_round(after.code, index + 1, is_new ? unpaired : before->rounds[index], after.rounds[index]);
  }

  if (before != nullptr && before->rounds.size() > after.rounds.size())
    sql_.run("DELETE FROM rounds WHERE tournament = $1 AND number > $2", after.code, after.rounds.size());

  std::map<PlayerId, bool> gone = people_in(before);
  for (const auto& [player, is_invited] : people_in(&after)) {
    if (const auto known = gone.extract(player); !known || known.mapped() != is_invited)
      sql_.run(
          "INSERT INTO participants (player, tournament, invited) VALUES ($1, $2, $3) "
          "ON CONFLICT (player, tournament) DO UPDATE SET invited = $3",
          player, after.code, is_invited);
  }
  for (const auto& [player, is_invited] : gone)
    sql_.run("DELETE FROM participants WHERE player = $1 AND tournament = $2", player, after.code);
}

void SqlTournaments::save_round(TournamentCode code, int number, const tournament::Round& before,
                                const tournament::Round& after) {
  sql_.run(
      "INSERT INTO rounds (tournament, number, record) VALUES ($1, $2, $3) "
      "ON CONFLICT (tournament, number) DO UPDATE SET record = $3",
      code, number, Blob{write_round(after)});
  for (std::size_t index = 0; index < after.boards.size(); ++index) {
    const tournament::Board& board = after.boards[index];
    const tournament::Board earlier =
        index < before.boards.size() ? before.boards[index] : tournament::Board{};
    if (board == earlier) continue;
    if (earlier.game && earlier.score) sql_.run("DELETE FROM board_scores WHERE game = $1", earlier.game);
    if (board.game && board.score)
      sql_.run(
          "INSERT INTO board_scores (game, black, white) VALUES ($1, $2, $3) ON CONFLICT (game) DO NOTHING",
          board.game, board.score->black, board.score->white);
  }
}

int SqlTournaments::delete_called_off(game::WallTime before, int limit) {
  const auto codes = codes_in<TournamentCode>(
      sql_.run("SELECT code FROM tournaments WHERE called_off_at < $1 LIMIT $2", before, limit));
  int deleted = 0;
  for (const TournamentCode code : codes) {
    // It may have been reopened just now.
    if (sql_.count_rows("DELETE FROM tournaments WHERE code = $1 AND called_off_at < $2 RETURNING 1", code,
                        before) == 0)
      continue;
    ++deleted;
    delete_parts(sql_, code);
  }
  return deleted;
}

std::optional<ByColor<int>> SqlTournaments::score_of(game::GameCode game) const {
  const Sql::Rows rows = sql_.run("SELECT black, white FROM board_scores WHERE game = $1", game);
  return rows.empty() ? std::nullopt
                      : std::optional(ByColor<int>{rows.front().count(0), rows.front().count(1)});
}

std::optional<Tournament> SqlTournaments::find(TournamentCode code) const {
  // One statement, so that all parts are of the same commit.
  const Sql::Rows rows = sql_.run(
      "SELECT record, entries, 0 AS number FROM tournaments WHERE code = $1 UNION ALL "
      "SELECT record, NULL, number FROM rounds WHERE tournament = $1 ORDER BY number",
      code);
  if (rows.empty()) return std::nullopt;
  Heading heading = read_heading(rows.front().bytes(0));
  if (std::ssize(rows) != heading.rounds_paired + 1) throw Damaged("a tournament lacks a round");
  Tournament& found = heading.tournament;
  read_entries(rows.front().bytes(1), found);
  for (const Row& row : std::span(rows).subspan(1))
    found.rounds.push_back(read_round(row.bytes(0), found.entrants.size()));
  return std::move(found);
}

std::optional<Heading> SqlTournaments::heading(TournamentCode code) const {
  const Sql::Rows rows = sql_.run("SELECT record FROM tournaments WHERE code = $1", code);
  return rows.empty() ? std::nullopt : std::optional(read_heading(rows.front().bytes(0)));
}

bool SqlTournaments::is_invited(PlayerId player, TournamentCode code) const {
  return !sql_.run("SELECT 1 FROM participants WHERE player = $1 AND tournament = $2 AND invited = 1", player,
                   code)
              .empty();
}

std::vector<Heading> SqlTournaments::listed(int limit) const {
  return headings_in(sql_.run(
      "SELECT record FROM tournaments WHERE listed = 1 ORDER BY ended, created_at DESC LIMIT $1", limit));
}

std::vector<Heading> SqlTournaments::entered_or_directed_by(PlayerId player, int limit, int offset) const {
  return headings_in(
      sql_.run("SELECT record FROM tournaments WHERE code IN (SELECT tournament FROM participants WHERE "
               "player = $1 AND invited = 0 "
               "UNION SELECT tournament FROM arena_players WHERE player = $1 AND listed = 1) "
               "ORDER BY ended, created_at DESC, code LIMIT $2 OFFSET $3",
               player, limit, offset));
}

std::vector<Heading> SqlTournaments::inviting(PlayerId player, int limit) const {
  return headings_in(
      sql_.run("SELECT record FROM participants JOIN tournaments ON code = tournament WHERE player = $1 "
               "AND invited = 1 ORDER BY created_at DESC LIMIT $2",
               player, limit));
}

std::vector<Tournament> SqlTournaments::involving(PlayerId player) const {
  std::vector<Tournament> found;
  for (const Row& row :
       sql_.run("SELECT record, entries FROM tournaments WHERE ended = 0 AND code IN (SELECT tournament FROM "
                "participants WHERE player = $1 "
                "UNION SELECT tournament FROM arena_players WHERE player = $1 AND listed = 1)",
                player))
    read_entries(row.bytes(1), found.emplace_back(read_heading(row.bytes(0)).tournament));
  return found;
}

int SqlTournaments::count_unfinished_of(PlayerId director) const {
  return sql_.count_rows(
      "SELECT 1 FROM participants JOIN tournaments ON code = tournament "
      "WHERE player = $1 AND director = $1 AND ended = 0",
      director);
}

std::vector<TournamentCode> SqlTournaments::running() const {
  return codes_in<TournamentCode>(sql_.run("SELECT code FROM tournaments WHERE running = 1"));
}

std::vector<TournamentCode> SqlTournaments::starting_by(game::WallTime time) const {
  return codes_in<TournamentCode>(sql_.run("SELECT code FROM tournaments WHERE starts_at <= $1", time));
}

std::vector<Heading> SqlTournaments::held_by(protocol::ClubCode club, bool finished, int limit,
                                             int offset) const {
  return headings_in(sql_.run(
      std::string("SELECT record FROM tournaments WHERE club = $1 AND ended = $2 ORDER BY held_at ") +
          (finished ? "DESC" : "ASC") + ", code LIMIT $3 OFFSET $4",
      club, finished, limit, offset));
}

void SqlTournaments::add_to_log(TournamentCode code, const protocol::Ruling& ruling) {
  sql_.run("INSERT INTO rulings (tournament, number, record) VALUES ($1, $2, $3)", code, ruling.number,
           Blob{write_ruling(ruling)});
}

std::vector<protocol::Ruling> SqlTournaments::log_of(TournamentCode code, std::int64_t before,
                                                     int limit) const {
  std::vector<protocol::Ruling> rulings;
  for (const Row& row : sql_.run(
           "SELECT record FROM rulings WHERE tournament = $1 AND number < $2 ORDER BY number DESC LIMIT $3",
           code, before, limit))
    rulings.push_back(read_ruling(row.bytes(0)));
  return rulings;
}

void SqlTournaments::save_list(PlayerId owner, const ports::StoredList& list) {
  sql_.run(
      "INSERT INTO player_lists (owner, players, loaded_at, list) VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (owner) DO UPDATE SET players = $2, loaded_at = $3, list = $4",
      owner, list.summary.players, list.summary.loaded_at.count(), Blob{list.text});
}

std::optional<ports::StoredList> SqlTournaments::list_of(const std::vector<PlayerId>& owners) const {
  std::map<std::int64_t, PlayerId> by_time;
  for (const PlayerId owner : owners) {
    for (const Row& row : sql_.run("SELECT loaded_at FROM player_lists WHERE owner = $1", owner))
      by_time[row.number(0)] = owner;
  }
  if (by_time.empty()) return std::nullopt;
  const Sql::Rows rows = sql_.run("SELECT players, loaded_at, list FROM player_lists WHERE owner = $1",
                                  by_time.rbegin()->second);
  if (rows.empty()) return std::nullopt;
  return ports::StoredList{{rows[0].count(0), game::Millis(rows[0].number(1))}, rows[0].bytes(2)};
}

}  // namespace othello::store
