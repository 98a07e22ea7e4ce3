#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "server/store/sql/sql_tables.hpp"
#include "server/store/sql/store.hpp"
#include "server/store/sql/work_queue.hpp"

namespace othello::store {

/// What differs between databases in writing. Only the writer's thread calls it, and failures throw.
class Backend {
 public:
  using Records = std::vector<const game::GameRecord*>;

  virtual ~Backend() = default;

  /// Runs `fill` in a transaction, adds the records that it returns, and commits. `changes_accounts` tells
  /// whether `fill` reads an account in order to write it.
  virtual void transact(bool changes_accounts, const std::function<Records()>& fill) = 0;
  /// These are for `fill`.
  virtual Sql& sql() = 0;
  virtual bool contains(game::GameCode code) = 0;
  /// The fencing numbers of those of `shards` that this node has. It keeps them until the transaction ends.
  virtual std::map<int, std::int64_t> pin(runtime::ShardSet /*shards*/) { return {}; }
  /// A write that fails whenever storing a move would.
  virtual void write_probe() = 0;

  /// A little housekeeping between transactions, or all that is left of it.
  virtual void tidy() {}
  virtual void tidy_all() {}
};

/// Group commit: a thread that stores whatever has gathered in one transaction, so one `fsync` serves many
/// moves.
class BatchWriter final : public runtime::Writer {
 public:
  BatchWriter(Backend& backend, Post post);
  BatchWriter(const BatchWriter&) = delete;
  BatchWriter& operator=(const BatchWriter&) = delete;
  /// Finishes what is queued, and the backend's housekeeping.
  ~BatchWriter() override;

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
  Backend::Records write(std::vector<Job>& jobs);
  bool attempt(const std::function<void()>& step);

  Backend& backend_;
  SqlTables tables_{backend_.sql()};
  Post post_;
  std::string last_failure_;
  WorkQueue<Job> queue_;
  std::thread thread_;
};

}  // namespace othello::store
