#include "server/store/sql/sql_library.hpp"

#include <algorithm>
#include <deque>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "server/store/codec/library_format.hpp"

namespace othello::store {
namespace {

using library::segment_games;

/// Adds rows that end with a blob, many to a statement, since each is a round trip to PostgreSQL.
class BulkInsert {
 public:
  BulkInsert(Sql& sql, std::string into) : sql_(sql), into_(std::move(into)) {}

  template <class... Numbers>
  void add(std::string blob, Numbers... numbers) {
    std::ranges::copy(Sql::values_of(numbers..., Blob{blobs_.emplace_back(std::move(blob))}),
                      std::back_inserter(values_));
  }

  /// Only two sizes of statement are ever prepared.
  void finish() {
    if (blobs_.empty()) return;
    const std::size_t columns = values_.size() / blobs_.size();
    std::span<const Sql::Value> rest = values_;
    for (const std::size_t size : {32 * columns, columns}) {
      std::string text = "INSERT INTO " + into_ + " VALUES (";
      for (std::size_t number = 1; number < size; ++number)
        text += fmt::format("${}{}", number, number % columns == 0 ? "), (" : ", ");
      text += fmt::format("${})", size);
      for (; rest.size() >= size; rest = rest.subspan(size)) sql_.execute(text, rest.first(size));
    }
  }

 private:
  Sql& sql_;
  std::string into_;
  std::deque<std::string> blobs_;
  std::vector<Sql::Value> values_;
};

int after_last(const Sql::Rows& rows) {
  return rows.empty() ? 0 : rows.front().count(0) + 1;
}

}  // namespace

int SqlLibrary::size(Source source) const {
  return after_last(
      sql_.run("SELECT number FROM library_games WHERE source = $1 ORDER BY number DESC LIMIT 1",
               static_cast<int>(source)));
}

int SqlLibrary::segments(Source source) const {
  return after_last(
      sql_.run("SELECT segment FROM library_index WHERE source = $1 ORDER BY segment DESC LIMIT 1",
               static_cast<int>(source)));
}

std::vector<library::FiledGame> SqlLibrary::games(Source source, int first, int limit) const {
  const Sql::Rows rows = sql_.run(
      "SELECT record FROM library_games WHERE source = $1 AND number >= $2 AND number < $3 ORDER BY number",
      static_cast<int>(source), first, first + limit);
  std::vector<Game> found;
  found.reserve(rows.size());
  for (const Row& row : rows) found.push_back(read_filed_game(row.bytes(0)));
  return found;
}

std::vector<library::Fingerprint> SqlLibrary::fingerprints(Source source, int first, int limit) const {
  std::vector<library::Fingerprint> found;
  for (const Row& row : sql_.run("SELECT moves_hash, game_hash FROM library_games WHERE source = $1 AND "
                                 "number >= $2 AND number < $3",
                                 static_cast<int>(source), first, first + limit))
    found.push_back({static_cast<std::uint64_t>(row.number(0)), static_cast<std::uint64_t>(row.number(1))});
  return found;
}

std::vector<library::Hit> SqlLibrary::hits(Source source, library::Key key, int segments) const {
  std::vector<library::Hit> found;
  if (segments == 0) return found;
  // One look-up by the whole key for each segment, whatever the planner knows of the table.
  for (const Row& row : sql_.run(
           "WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < $3) "
           "SELECT n, (SELECT postings FROM library_index WHERE source = $1 AND segment = n AND bucket = $2) "
           "FROM (SELECT n FROM numbers ORDER BY n) AS ordered",
           static_cast<int>(source), bucket_of(key), segments)) {
    if (row.has(1)) read_hits(row.bytes(1), key, row.count(0), found);
  }
  return found;
}

void SqlLibrary::append(Source source, std::span<const Addition> additions) {
  BulkInsert rows(sql_, "library_games (source, number, moves_hash, game_hash, record)");
  for (int number = size(source); const auto& [game, fingerprint] : additions)
    rows.add(write_filed_game(game), static_cast<int>(source), number++, fingerprint.of_moves,
             fingerprint.of_game);
  rows.finish();
}

void SqlLibrary::add_index(Source source, int segment, std::span<const library::Posting> postings) {
  if (segment != segments(source) || size(source) < (segment + 1) * segment_games) return;
  BulkInsert rows(sql_, "library_index (source, segment, bucket, postings)");
  while (!postings.empty()) {
    const int bucket = bucket_of(postings.front().key);
    const auto is_in_it = [bucket](const library::Posting& posting) {
      return bucket_of(posting.key) == bucket;
    };
    const std::size_t count = std::ranges::partition_point(postings, is_in_it) - postings.begin();
    rows.add(write_bucket(postings.first(count)), static_cast<int>(source), segment, bucket);
    postings = postings.subspan(count);
  }
  rows.finish();
}

int SqlLibrary::delete_last(Source source) {
  const int segment = (size(source) - 1) / segment_games;
  sql_.run("DELETE FROM library_index WHERE source = $1 AND segment >= $2", static_cast<int>(source),
           segment);
  return sql_.count_rows("DELETE FROM library_games WHERE source = $1 AND number >= $2 RETURNING 1",
                         static_cast<int>(source), segment * segment_games);
}

}  // namespace othello::store
