#include "server/store/sqlite/journal.hpp"

#include <algorithm>

#include "server/store/sql/schema.hpp"

namespace othello::store {

Journal::Journal(SQLite::Database& database, Unfolded& unfolded, std::size_t fold_after)
    : database_(database),
      unfolded_(unfolded),
      fold_after_(fold_after),
      exists_(database, "SELECT 1 FROM games WHERE code = ?"),
      append_(database, "INSERT INTO journal (records) VALUES (?)"),
      upsert_(database,
              "INSERT INTO games (code, black, white, phase, updated_at, record, listed, revision) "
              "VALUES (?, ?, ?, ?, ?, ?, ?, ?) "
              "ON CONFLICT (code) DO UPDATE SET black = excluded.black, white = excluded.white, "
              "phase = excluded.phase, updated_at = excluded.updated_at, record = excluded.record, "
              "revision = excluded.revision"),
      trim_(database, "DELETE FROM journal WHERE number <= ?") {
  // Only the oldest rows are ever trimmed, so a game's last record here is never older than its row.
  SQLite::Statement all(database, "SELECT records FROM journal ORDER BY number");
  Query(all).for_each_record([this](const GameRecord& record) {
    unfolded_.table.put(record);
    ++records_since_fold_;
  });
}

bool Journal::contains(GameCode code) {
  return unfolded_.table.find(code) != nullptr || Query(exists_, code).next();
}

void Journal::append(std::span<const GameRecord* const> records) {
  if (records.empty()) return;
  bytes_.clear();
  for (const GameRecord* record : records) append_record(bytes_, *record);
  Query(append_, Blob{bytes_}).run();
}

void Journal::confirm(std::span<const GameRecord* const> records) {
  const std::scoped_lock lock(unfolded_.mutex);
  for (const GameRecord* record : records) unfolded_.table.put(*record);
  records_since_fold_ += records.size();
}

void Journal::fold_slice() {
  constexpr std::size_t games_a_slice = 256;
  if (!folding_through_) begin_fold();
  fold(games_a_slice);
}

void Journal::fold_all() {
  if (records_since_fold_ == 0 && !folding_through_) return;
  begin_fold();
  fold(to_fold_.size());
}

void Journal::begin_fold() {
  folding_through_ = database_.execAndGet("SELECT max(number) FROM journal").getInt64();
  records_since_fold_ = 0;
  to_fold_.clear();
  for (const auto& [code, record] : unfolded_.table) to_fold_.push_back(code);
  // Cluster in the index share its pages.
  std::ranges::sort(to_fold_);
}

void Journal::fold(std::size_t games) {
  const auto slice = std::span(to_fold_).last(std::min(games, to_fold_.size()));
  const bool is_last = slice.size() == to_fold_.size();

  SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
  for (const GameCode code : slice) {
    const GameRecord& record = *unfolded_.table.find(code);
    bytes_.clear();
    append_record(bytes_, record);
    Query(upsert_, code, record.players.black, record.players.white,
          static_cast<std::int64_t>(phase_of(record)), record.updated_at, Blob{bytes_},
          std::int64_t{record.is_listed() ? 1 : 0}, record.revision)
        .run();
  }
  if (is_last) Query(trim_, folding_through_).run();
  transaction.commit();

  const std::scoped_lock lock(unfolded_.mutex);
  for (const GameCode code : slice) unfolded_.table.erase(code);
  to_fold_.resize(to_fold_.size() - slice.size());
  if (is_last) folding_through_.reset();
}

}  // namespace othello::store
