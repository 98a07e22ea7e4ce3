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
  std::map<PlayerId, bool> people{{tournament->director, false}};
  for (const tournament::Entrant& entrant : tournament->entrants) {
    if (!entrant.is_in_person()) people[entrant.id] = false;
  }
  for (const tournament::Entrant& entrant : tournament->invited) people[entrant.id] = true;
  return people;
}

}  // namespace

void SqlTournaments::save(const Tournament* before, const Tournament& after) {
  const int written = sql_.count_rows(
      "INSERT INTO tournaments (code, director, listed, ended, running, created_at, record, revision, "
      "entries) "
      "VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT (code) "
      "DO UPDATE SET listed = $3, ended = $4, running = $5, record = $7, revision = $8, entries = $9 "
      "WHERE tournaments.revision < $8 RETURNING 1",
      after.code, after.director, after.settings.is_public && after.status != protocol::Status::aborted,
      has_ended(after.status), after.is_running(), after.created_at, Blob{write_heading(after)},
      after.revision, Blob{write_entries(after)});
  if (written == 0) throw std::runtime_error("a tournament was changed from a revision that is out of date");

  const tournament::Round unpaired;
  for (int index = 0; index < std::ssize(after.rounds); ++index) {
    const bool is_new = before == nullptr || index >= std::ssize(before->rounds);
    if (is_new || before->rounds[index] != after.rounds[index])
      save_round(after.code, index + 1, is_new ? unpaired : before->rounds[index], after.rounds[index]);
  }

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

std::vector<Heading> SqlTournaments::entered_or_directed_by(PlayerId player, int limit) const {
  return headings_in(
      sql_.run("SELECT record FROM participants JOIN tournaments ON code = tournament WHERE player = $1 "
               "AND invited = 0 ORDER BY ended, created_at DESC LIMIT $2",
               player, limit));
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
       sql_.run("SELECT record, entries FROM participants JOIN tournaments ON code = tournament "
                "WHERE player = $1 AND ended = 0",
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
  std::vector<TournamentCode> codes;
  for (const Row& row : sql_.run("SELECT code FROM tournaments WHERE running = 1"))
    codes.emplace_back(row.number(0));
  return codes;
}

}  // namespace othello::store
