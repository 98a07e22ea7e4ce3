#include "server/store/sql/sql_games.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/model/game/slow.hpp"
#include "server/store/codec/record_format.hpp"

namespace othello::store {
namespace {

using game::GameCode;
using game::GameRecord;
using ports::Bookmark;

constexpr std::size_t game_columns = 9;
/// Each size of batch is a statement to prepare.
constexpr std::size_t most_rows_a_statement = 32;

const std::string& upsert_of(std::size_t rows) {
  static const std::vector<std::string> statements = [] {
    std::vector<std::string> all(1);
    std::string values;
    for (std::size_t index = 0; index < most_rows_a_statement * game_columns; ++index) {
      values += fmt::format("{}${}", index % game_columns == 0 ? "(" : ", ", index + 1);
      if ((index + 1) % game_columns != 0) continue;
      all.push_back(
          "INSERT INTO games (code, black, white, phase, updated_at, listed, unplayed, revision, record) "
          "VALUES " +
          values +
          ") ON CONFLICT (code) DO UPDATE SET black = excluded.black, white = excluded.white, "
          "phase = excluded.phase, updated_at = excluded.updated_at, unplayed = excluded.unplayed, "
          "revision = excluded.revision, record = excluded.record "
          "WHERE games.revision < excluded.revision RETURNING 1");
      values += "), ";
    }
    return all;
  }();
  return statements.at(rows);
}

GameRecord record_in(const Row& row) {
  std::string_view bytes = row.bytes(0);
  return take_record(bytes);
}

std::vector<GameCode> codes_of(const std::vector<Bookmark>& bookmarks) {
  std::vector<GameCode> codes;
  codes.reserve(bookmarks.size());
  for (const Bookmark& bookmark : bookmarks) codes.push_back(bookmark.code);
  return codes;
}

/// The `open_terms` column, by which a seek finds its like.
std::string key_of(const protocol::Terms& terms) {
  return fmt::format("{} {} {:d} {:d}", word(terms.first),
                     terms.clock.value_or(protocol::TimeControl{}).initial.count(), terms.is_balanced,
                     terms.is_rated);
}

std::string select_unfiled(const Sql& sql) {
  return fmt::format(
      "SELECT record FROM games {} WHERE phase = 3 AND listed = 1 AND filed = 0 ORDER BY updated_at LIMIT $1",
      sql.index_hint("unfiled_games"));
}

void index_slow_game(Sql& sql, const GameRecord& record) {
  if (record.has_ended()) {
    sql.run("DELETE FROM slow_games WHERE code = $1", record.code);
    return;
  }
  std::optional<std::string> open_terms;
  if (record.is_public && record.status == protocol::Status::waiting)
    open_terms = record.is_set_up ? "position" : key_of(record.terms);
  sql.run(
      "INSERT INTO slow_games (code, due, open_terms) VALUES ($1, $2, $3) ON CONFLICT (code) DO UPDATE SET "
      "due = $2, open_terms = $3",
      record.code, game::due_time(record), open_terms);
}

}  // namespace

Phase phase_of(const GameRecord& record) {
  switch (record.status) {
    case protocol::Status::waiting: return Phase::waiting;
    case protocol::Status::playing:
      return (record.terms.clock || record.grace) && !record.terms.is_slow() ? Phase::ticking
                                                                             : Phase::playing;
    case protocol::Status::finished: return Phase::finished;
    case protocol::Status::aborted: break;
  }
  return Phase::aborted;
}

bool write_game_rows(Sql& sql, std::span<const GameRecord* const> records) {
  bool is_newer = true;
  while (!records.empty()) {
    const auto some = records.first(std::min(records.size(), most_rows_a_statement));
    records = records.subspan(some.size());
    std::array<std::string, most_rows_a_statement> blobs;
    std::vector<Sql::Value> values;
    for (const GameRecord* record : some) {
      std::string& bytes = blobs.at(values.size() / game_columns);
      append_record(bytes, *record);
      if (record->terms.is_slow()) index_slow_game(sql, *record);
      std::ranges::copy(
          Sql::values_of(record->code, record->players.black, record->players.white,
                         static_cast<int>(phase_of(*record)), record->updated_at, record->is_listed(),
                         record->is_unplayed(), record->revision, Blob{bytes}),
          std::back_inserter(values));
    }
    is_newer &= sql.execute(upsert_of(some.size()), values).size() == some.size();
  }
  return is_newer;
}

std::optional<GameRecord> SqlGames::find(GameCode code) const {
  if (auto record = journal_cache_.find(code)) return record;
  const Sql::Rows rows = sql_.run("SELECT record FROM games WHERE code = $1", code);
  return rows.empty() ? std::nullopt : std::optional(record_in(rows.front()));
}

std::vector<GameRecord> SqlGames::public_page(const ports::GameQuery& query) const {
  constexpr int rows_at_once = 128;
  const std::string select = fmt::format(
      "SELECT record FROM games {} WHERE phase IN (1, 2) AND listed = 1 AND code < $1 ORDER BY code DESC "
      "LIMIT $2",
      sql_.index_hint("listed_under_way"));
  std::vector<GameRecord> records;
  std::uint64_t below = query.before ? query.before->code.value() : std::numeric_limits<std::int64_t>::max();
  for (Sql::Rows rows; !(rows = sql_.run(select, below, rows_at_once)).empty();) {
    for (const Row& row : rows) {
      const GameRecord record = record_in(row);
      below = record.code.value();
      // Rated games by link are listed too, for profiles.
      if (record.is_public) records.push_back(journal_cache_.find(record.code).value_or(record));
      if (std::ssize(records) == query.limit) return records;
    }
  }
  return records;
}

std::vector<GameRecord> SqlGames::page(const ports::GameQuery& query) const {
  if (query.is_public) return public_page(query);
  const Bookmark before = query.before.value_or(Bookmark{game::WallTime::max(), {}});
  std::vector<GameRecord> records;
  if (!query.finished) {
    for (const Bookmark& bookmark : unfinished_bookmarks(query.player)) {
      const auto record =
          std::ssize(records) < query.limit && bookmark < before ? find(bookmark.code) : std::nullopt;
      if (record && !record->has_ended()) records.push_back(*record);
    }
    return records;
  }
  const auto as = [&](Color color) {
    return fmt::format(
        "SELECT * FROM (SELECT record, updated_at, code FROM games {1} WHERE {0} = $1 AND phase = 3 {2} "
        "AND (updated_at, code) < ($2, $3) ORDER BY updated_at DESC, code DESC LIMIT $4) AS as_{0}",
        word(color),
        sql_.index_hint(fmt::format("{}_as_{}", query.listed ? "listed" : "finished", word(color))),
        query.listed ? "AND listed = 1" : "");
  };
  for (const Row& row : sql_.run(as(Color::black) + " UNION ALL " + as(Color::white) +
                                     " ORDER BY updated_at DESC, code DESC LIMIT $4",
                                 query.player, before.updated_at, before.code, query.limit))
    records.push_back(record_in(row));
  return records;
}

std::vector<GameRecord> SqlGames::ended_since(game::PlayerId player, game::WallTime since, int limit) const {
  std::vector<std::string> parts;
  for (const Color color : both_colors) {
    for (const auto& [phase, name] : {std::pair(Phase::finished, "finished"), {Phase::aborted, "aborted"}}) {
      const std::string index = fmt::format("{}_as_{}", name, word(color));
      parts.push_back(
          fmt::format("SELECT * FROM (SELECT record, updated_at FROM games {} WHERE {} = $1 AND phase = {} "
                      "AND updated_at >= $2 ORDER BY updated_at DESC LIMIT $3) AS {}",
                      sql_.index_hint(index), word(color), static_cast<int>(phase), index));
    }
  }
  std::vector<GameRecord> records;
  for (const Row& row :
       sql_.run(fmt::format("{} ORDER BY updated_at DESC LIMIT $3", fmt::join(parts, " UNION ALL ")), player,
                since, limit))
    records.push_back(record_in(row));
  return records;
}

std::vector<Bookmark> SqlGames::bookmarks_in(const Sql::Rows& rows) const {
  std::vector<Bookmark> bookmarks;
  for (const Row& row : rows) {
    const auto newer = journal_cache_.find(GameCode(row.number(0)));
    bookmarks.push_back(newer ? Bookmark::of(*newer) : Bookmark{row.time(1), GameCode(row.number(0))});
  }
  return bookmarks;
}

std::vector<Bookmark> SqlGames::unfinished_bookmarks(game::PlayerId player) const {
  std::vector<Bookmark> bookmarks = bookmarks_in(
      sql_.run(fmt::format("SELECT code, updated_at FROM games {} WHERE black = $1 AND phase < 3 UNION ALL "
                           "SELECT code, updated_at FROM games {} WHERE white = $1 AND phase < 3",
                           sql_.index_hint("unfinished_as_black"), sql_.index_hint("unfinished_as_white")),
               player));
  std::ranges::sort(bookmarks, std::greater{});
  return bookmarks;
}

std::vector<GameCode> SqlGames::unfinished_of(game::PlayerId player) const {
  return codes_of(unfinished_bookmarks(player));
}

std::vector<GameCode> SqlGames::idle(const ports::IdleQuery& query) const {
  std::vector<Bookmark> bookmarks;
  for (const auto& [phase, before] : {std::pair{Phase::waiting, query.waiting_before},
                                      {Phase::playing, query.playing_before},
                                      {Phase::ticking, query.playing_before}}) {
    for (const Bookmark& bookmark : bookmarks_in(
             sql_.run("SELECT code, updated_at FROM games WHERE phase < 3 AND phase = $1 AND updated_at < $2 "
                      "AND NOT EXISTS (SELECT 1 FROM slow_games WHERE slow_games.code = games.code) LIMIT $3",
                      static_cast<int>(phase), before, query.limit - std::ssize(bookmarks)))) {
      if (bookmark.updated_at < before) bookmarks.push_back(bookmark);
    }
  }
  return codes_of(bookmarks);
}

std::vector<GameCode> SqlGames::ticking_in(ports::ShardSet shards) const {
  return codes_in<GameCode>(
      sql_.run("SELECT code FROM games WHERE phase < 3 AND phase = 2 "
               "AND (CAST($1 AS BIGINT) >> CAST(code % $2 AS INTEGER)) & 1 = 1",
               shards.to_ullong(), ports::shard_count));
}

bool SqlGames::has_slow() const {
  return !sql_.run("SELECT 1 FROM slow_games LIMIT 1").empty();
}

std::vector<GameCode> SqlGames::due_in(ports::ShardSet shards, game::SiteTime now, int limit) const {
  return codes_in<GameCode>(
      sql_.run("SELECT code FROM slow_games WHERE due <= $3 "
               "AND (CAST($1 AS BIGINT) >> CAST(code % $2 AS INTEGER)) & 1 = 1 ORDER BY due LIMIT $4",
               shards.to_ullong(), ports::shard_count, now, limit));
}

std::vector<GameCode> SqlGames::open_slow(int limit) const {
  return codes_in<GameCode>(sql_.run(
      fmt::format(
          "SELECT code FROM (SELECT code, due, row_number() OVER (PARTITION BY coalesce(black, white) "
          "ORDER BY due DESC, code DESC) AS place FROM (SELECT code, due FROM slow_games {} "
          "WHERE open_terms IS NOT NULL ORDER BY due DESC LIMIT 1000) AS newest JOIN games USING (code)) "
          "AS placed WHERE place <= 3 ORDER BY due DESC, code DESC LIMIT $1",
          sql_.index_hint("open_slow_games")),
      limit));
}

int SqlGames::count_open_slow() const {
  return sql_
      .run(fmt::format("SELECT count(*) FROM slow_games {} WHERE open_terms IS NOT NULL",
                       sql_.index_hint("open_slow_terms")))
      .at(0)
      .count(0);
}

std::vector<GameCode> SqlGames::open_slow_on(const protocol::Terms& terms, bool of_bots, int limit) const {
  return codes_in<GameCode>(sql_.run(
      fmt::format(
          "SELECT code FROM (SELECT code, due, row_number() OVER (PARTITION BY maker ORDER BY due, code) "
          "AS place FROM (SELECT code, due, coalesce(black, white) AS maker FROM slow_games "
          "JOIN games USING (code) LEFT JOIN members ON id = coalesce(black, white) "
          "WHERE open_terms = $1 AND owner IS {} ORDER BY due LIMIT 1000) AS oldest) "
          "AS placed WHERE place = 1 ORDER BY due, code LIMIT $2",
          of_bots ? "NOT NULL" : "NULL"),
      key_of(terms), limit));
}

bool SqlGames::has_unfiled() const {
  return !sql_.run(select_unfiled(sql_), 1).empty();
}

std::vector<GameRecord> SqlGames::take_unfiled(int limit) {
  std::vector<GameRecord> records;
  for (const Row& row : sql_.run(select_unfiled(sql_), limit))
    sql_.run("UPDATE games SET filed = 1 WHERE code = $1", records.emplace_back(record_in(row)).code);
  return records;
}

int SqlGames::delete_unplayed(game::WallTime before, int limit) {
  return sql_.count_rows(
      "DELETE FROM games WHERE code IN (SELECT code FROM games WHERE unplayed = 1 AND updated_at < $1 LIMIT "
      "$2) RETURNING 1",
      before, limit);
}

}  // namespace othello::store
