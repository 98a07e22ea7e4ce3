#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/store/sql/database.hpp"

namespace othello::store {

/// Updating a game's row would dirty a page for every move, whereas one appended row holds a whole batch of
/// moves. So a record goes to `journal` unless it begins or ends its game or changes its phase, and from time
/// to time the newest of each game is folded into `games`. Queries therefore need only the rows.
///
/// For the writer's thread only. A function that throws has changed nothing.
class Journal {
 public:
  /// Fills `cache` with what the last run left unfolded.
  Journal(Sql& sql, JournalCache& cache, std::size_t fold_after);

  /// Runs `fill` in a transaction, adds the records that it returns, and commits.
  void transact(const std::function<Database::Records()>& fill);

  bool wants_folding() const { return folding_through_ || records_since_fold_ >= fold_after_; }
  /// Folds a few games, so that commits never wait long. The last slice of a fold trims the journal.
  void fold_slice();
  void fold_all();

 private:
  bool keeps_its_place(const game::GameRecord& record);
  void begin_fold();
  void fold(std::size_t games);

  Sql& sql_;
  JournalCache& cache_;
  std::size_t fold_after_;
  std::size_t records_since_fold_ = 0;
  /// During a fold: the last journal row that it covers, and the games still to do.
  std::optional<std::int64_t> folding_through_;
  std::vector<game::GameCode> to_fold_;
  std::string bytes_;
};

}  // namespace othello::store
