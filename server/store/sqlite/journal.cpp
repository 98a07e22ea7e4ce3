#include "server/store/sqlite/journal.hpp"

#include <algorithm>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string_view>

#include "server/store/codec/record_format.hpp"
#include "server/store/sql/sql_games.hpp"
#include "server/store/sqlite/sqlite_file.hpp"

namespace othello::store {

Journal::Journal(Sql& sql, JournalCache& cache, std::size_t fold_after)
    : sql_(sql), cache_(cache), fold_after_(fold_after) {
  for (const Row& row : sql_.run("SELECT records FROM journal ORDER BY number")) {
    for (std::string_view rest = row.bytes(0); !rest.empty(); ++records_since_fold_) {
      const game::GameRecord record = take_record(rest);
      cache_.records.insert_or_assign(record.code, record);
    }
  }
  // A game's row may have been written, or deleted, since its last record here.
  std::erase_if(cache_.records, [this](const auto& entry) {
    return sql_
        .run("SELECT 1 FROM games WHERE code = $1 AND revision < $2", entry.first, entry.second.revision)
        .empty();
  });
}

/// Lists find a game by the phase and the players in its row, so a change of those cannot wait in the
/// journal. Neither can any change to a slow game, which is found by its deadline.
bool Journal::keeps_its_place(const game::GameRecord& record) {
  if (record.revision == 1 || record.status != protocol::Status::playing || record.terms.is_slow())
    return false;
  if (const auto cached = cache_.records.find(record.code); cached != cache_.records.end())
    return phase_of(cached->second) == phase_of(record) && cached->second.players == record.players;
  return !sql_.run("SELECT 1 FROM games WHERE code = $1 AND phase = $2 AND black = $3 AND white = $4",
                   record.code, static_cast<int>(phase_of(record)), record.players.black,
                   record.players.white)
              .empty();
}

void Journal::transact(const std::function<Database::Records()>& fill) {
  Database::Records appended;
  Database::Records rows;
  in_transaction(sql_, [&] {
    for (const game::GameRecord* record : fill())
      (keeps_its_place(*record) ? appended : rows).push_back(record);
    if (!write_game_rows(sql_, rows))
      throw std::runtime_error("a game was changed from a revision that is out of date");
    bytes_.clear();
    for (const game::GameRecord* record : appended) append_record(bytes_, *record);
    if (!appended.empty()) sql_.run("INSERT INTO journal (records) VALUES ($1)", Blob{bytes_});
  });

  const std::scoped_lock lock(cache_.mutex);
  for (const game::GameRecord* record : appended) cache_.records.insert_or_assign(record->code, *record);
  for (const game::GameRecord* record : rows) cache_.records.erase(record->code);
  records_since_fold_ += appended.size();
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
  folding_through_ = sql_.run("SELECT coalesce(max(number), 0) FROM journal").at(0).number(0);
  records_since_fold_ = 0;
  to_fold_.clear();
  for (const auto& [code, record] : cache_.records) to_fold_.push_back(code);
  // Neighbours in the index share its pages.
  std::ranges::sort(to_fold_);
}

void Journal::fold(std::size_t games) {
  const auto slice = std::span(to_fold_).last(std::min(games, to_fold_.size()));
  const bool is_last = slice.size() == to_fold_.size();
  in_transaction(sql_, [&] {
    for (const game::GameCode code : slice) {
      const auto cached = cache_.records.find(code);
      if (cached == cache_.records.end()) continue;
      const game::GameRecord& record = cached->second;
      bytes_.clear();
      append_record(bytes_, record);
      sql_.run("UPDATE games SET updated_at = $2, revision = $3, record = $4 WHERE code = $1", code,
               record.updated_at, record.revision, Blob{bytes_});
    }
    if (is_last) sql_.run("DELETE FROM journal WHERE number <= $1", folding_through_);
  });

  const std::scoped_lock lock(cache_.mutex);
  for (const game::GameCode code : slice) cache_.records.erase(code);
  to_fold_.resize(to_fold_.size() - slice.size());
  if (is_last) folding_through_.reset();
}

}  // namespace othello::store
