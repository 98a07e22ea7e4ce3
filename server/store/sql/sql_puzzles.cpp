#include "server/store/sql/sql_puzzles.hpp"

#include <string>

#include <fmt/format.h>

#include "server/store/codec/library_format.hpp"

namespace othello::store {
namespace {

std::optional<ports::Puzzle> puzzle_where(Sql& sql, const std::string& column, int value) {
  const Sql::Rows rows = sql.run(
      "SELECT number, origin, self_play, discs, solution, rating, deviation, volatility, day FROM puzzles "
      "WHERE " +
          column + " = $1",
      value);
  if (rows.empty()) return std::nullopt;
  const Row& row = rows.front();
  return ports::Puzzle{row.count(0),
                       read_filed_game(row.bytes(1)),
                       row.flag(2),
                       row.count(3),
                       Square(row.count(4)),
                       {row.real(5), row.real(6), row.real(7)},
                       row.has(8) ? std::optional(row.count(8)) : std::nullopt};
}

/// The `game` column, which is -1 for the site's puzzles.
std::int64_t game_column_of(const protocol::PuzzleId& puzzle) {
  return puzzle.game ? static_cast<std::int64_t>(puzzle.game->value()) : -1;
}

ports::Attempt attempt_in(const Row& row) {
  ports::Attempt attempt{{.number = row.count(1)}};
  if (row.number(0) >= 0) attempt.puzzle.game = game::GameCode(row.number(0));
  if (row.has(2)) attempt.due = row.time(2);
  return attempt;
}

}  // namespace

std::optional<ports::Puzzle> SqlPuzzles::find(int number) const {
  return puzzle_where(sql_, "number", number);
}

std::optional<ports::Puzzle> SqlPuzzles::of_day(int day) const {
  return puzzle_where(sql_, "day", day);
}

std::vector<int> SqlPuzzles::near(const Wanted& wanted, double reach, int limit) const {
  std::vector<int> numbers;
  for (const bool is_above : {true, false}) {
    const double least = is_above ? wanted.rating : wanted.rating - reach;
    const std::string select = fmt::format(
        "SELECT number FROM puzzles {} WHERE rating >= $1 AND rating < $2 {} AND NOT EXISTS (SELECT 1 FROM "
        "puzzle_attempts WHERE player = $3 AND game = -1 AND puzzle_attempts.number = puzzles.number) "
        "ORDER BY rating {} LIMIT $4",
        sql_.index_hint("puzzle_ratings"), wanted.for_a_day ? "AND day IS NULL" : "", is_above ? "" : "DESC");
    for (const Row& row : sql_.run(select, least, least + reach, wanted.player, limit))
      numbers.push_back(row.count(0));
  }
  return numbers;
}

void SqlPuzzles::add(const ports::Puzzle& puzzle) {
  sql_.run(
      "INSERT INTO puzzles (number, position_key, origin, self_play, discs, solution, rating, deviation, "
      "volatility) VALUES ((SELECT coalesce(max(number), 0) + 1 FROM puzzles), $1, $2, $3, $4, $5, $6, $7, "
      "$8) "
      "ON CONFLICT (position_key) DO NOTHING",
      key_of(library::Canonical(puzzle.line().position())), Blob{write_filed_game(puzzle.origin)},
      puzzle.is_self_play, puzzle.discs, puzzle.solution.index(), puzzle.rating.value,
      puzzle.rating.deviation, puzzle.rating.volatility);
}

void SqlPuzzles::update(const ports::Puzzle& puzzle) {
  sql_.run("UPDATE puzzles SET rating = $2, deviation = $3, volatility = $4, day = $5 WHERE number = $1",
           puzzle.number, puzzle.rating.value, puzzle.rating.deviation, puzzle.rating.volatility, puzzle.day);
}

std::optional<ports::Attempt> SqlPuzzles::attempt(game::PlayerId player,
                                                  const protocol::PuzzleId& puzzle) const {
  const Sql::Rows rows = sql_.run(
      "SELECT game, number, due FROM puzzle_attempts WHERE player = $1 AND game = $2 AND number = $3", player,
      game_column_of(puzzle), puzzle.number);
  return rows.empty() ? std::nullopt : std::optional(attempt_in(rows.front()));
}

std::vector<ports::Attempt> SqlPuzzles::unsolved(game::PlayerId player, int limit) const {
  std::vector<ports::Attempt> attempts;
  for (const Row& row : sql_.run(
           fmt::format("SELECT game, number, due FROM puzzle_attempts {} WHERE player = $1 AND due IS NOT "
                       "NULL ORDER BY due LIMIT $2",
                       sql_.index_hint("unsolved_puzzles")),
           player, limit))
    attempts.push_back(attempt_in(row));
  return attempts;
}

void SqlPuzzles::save(game::PlayerId player, const ports::Attempt& attempt) {
  sql_.run(
      "INSERT INTO puzzle_attempts (player, game, number, due) VALUES ($1, $2, $3, $4) "
      "ON CONFLICT (player, game, number) DO UPDATE SET due = $4",
      player, game_column_of(attempt.puzzle), attempt.puzzle.number, attempt.due);
}

}  // namespace othello::store
