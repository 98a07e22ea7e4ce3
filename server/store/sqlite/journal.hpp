#pragma once

#include <cstdint>
#include <mutex>
#include <span>
#include <vector>

#include "server/store/sql/game_table.hpp"
#include "server/store/sqlite/sqlite_query.hpp"

namespace othello::store {

/// Updating a game's row dirties a page for every move, whereas one appended row holds a whole batch of
/// moves. So records go to `journal`, and the newest of each game is folded into `games` from time to time.
///
/// For the writer's thread only. A function that throws has changed nothing.
class Journal {
 public:
  /// Reads what the last run left unfolded.
  Journal(SQLite::Database& database, Unfolded& unfolded, std::size_t fold_after);

  bool contains(GameCode code);
  /// Adds records to the caller's transaction; call `confirm` with the same ones once that is committed.
  void append(std::span<const GameRecord* const> records);
  void confirm(std::span<const GameRecord* const> records);

  bool wants_folding() const { return folding_through_ || records_since_fold_ >= fold_after_; }
  /// Folds a few games, so that commits never wait long; the last slice of a fold trims the journal.
  void fold_slice();
  void fold_all();

 private:
  void begin_fold();
  void fold(std::size_t games);

  SQLite::Database& database_;
  Unfolded& unfolded_;
  std::size_t fold_after_;
  SQLite::Statement exists_;
  SQLite::Statement append_;
  SQLite::Statement upsert_;
  SQLite::Statement trim_;
  std::size_t records_since_fold_ = 0;
  /// During a fold: the last journal row that it covers, and the games still to do.
  std::optional<std::int64_t> folding_through_;
  std::vector<GameCode> to_fold_;
  std::string bytes_;
};

}  // namespace othello::store
