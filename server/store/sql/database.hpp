#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <vector>

#include "server/ports/store.hpp"
#include "server/store/sql/journal_cache.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

/// What differs between SQLite and PostgreSQL. It blocks, and failures throw.
///
/// One thread may use `reading` for each lane, and one more all the rest.
class Database {
 public:
  /// No two are of the same game.
  using Records = std::vector<const game::GameRecord*>;

  virtual ~Database() = default;

  virtual Sql& reading(ports::Lane lane) = 0;
  virtual Sql& writing() = 0;
  /// Runs `fill` in a transaction, adds the records that it returns, and commits.
  virtual void transact(bool is_exclusive, const std::function<Records()>& fill) = 0;
  /// For `fill`: the fencing numbers of those of `shards` that this node has. It keeps them until the
  /// transaction ends.
  virtual std::map<int, std::int64_t> pin(ports::ShardSet /*shards*/) { return {}; }
  /// For `fill`: keeps other nodes from rating these members until the transaction ends. All are locked at
  /// once and in order, so that no two transactions wait for each other.
  virtual void lock_ratings(const std::set<protocol::PlayerId>& /*members*/) {}
  /// For `fill`: a write that fails whenever storing a move would.
  virtual void write_probe() = 0;
  /// A little housekeeping between transactions, or all that is left of it.
  virtual void tidy() {}
  virtual void tidy_all() {}
  /// Hold it round each use. It is a real lock only where readers and the writer share a connection.
  virtual std::unique_lock<std::mutex> lock() { return {}; }

  /// It stays empty where there is no journal.
  JournalCache journal_cache;
};

/// Runs its argument in a transaction of its own, whether or not a server is using the database. The
/// server's commits may have to wait for it, so it should be short.
using Amend = std::function<void(const std::function<void(ports::Tables&)>&)>;

/// Stores the commits in one transaction, and gives the outcome of each; a null one is a probe. A step that
/// throws fails only its own commit, and `on_step_failure` is told. If this throws, all are in doubt.
std::vector<ports::Committed> write_batch(Database& database, std::span<const ports::Commit* const> commits,
                                          const std::function<void(const std::exception&)>& on_step_failure);

void run_query(Database& database, ports::Lane lane, const ports::Query& query);

}  // namespace othello::store
