#pragma once

#include <chrono>
#include <string>
#include <thread>

#include "server/store/sql_tables.hpp"
#include "server/store/sqlite_journal.hpp"
#include "server/store/sqlite_sql.hpp"
#include "server/store/store.hpp"
#include "server/store/work_queue.hpp"

namespace othello::store {

/// Group commit: a thread that stores whatever has gathered in one transaction, so one `fsync` serves many
/// moves.
class SqliteWriter final : public runtime::Writer {
 public:
  SqliteWriter(SQLite::Database database, Unfolded& unfolded, std::size_t fold_after, Post post);
  SqliteWriter(const SqliteWriter&) = delete;
  SqliteWriter& operator=(const SqliteWriter&) = delete;
  /// Finishes what is queued, and empties the journal.
  ~SqliteWriter() override;

  void commit(runtime::Commit commit, std::function<void(runtime::Committed)> done) override;
  void probe(std::function<void(bool)> done) override;

 private:
  using Clock = std::chrono::steady_clock;

  struct Job {
    runtime::Commit commit;
    std::function<void(runtime::Committed)> done;
    bool is_probe = false;
    runtime::Committed outcome = runtime::Committed::stored;
  };

  void work();
  void write(std::vector<Job>& jobs);
  bool attempt(const std::function<void()>& step);

  SQLite::Database database_;
  Journal journal_;
  SqliteSql sql_{database_};
  SqlTables tables_{sql_};
  SQLite::Statement add_review_;
  SQLite::Statement probe_;
  Post post_;
  std::string last_failure_;
  WorkQueue<Job> queue_;
  std::thread thread_;
};

}  // namespace othello::store
