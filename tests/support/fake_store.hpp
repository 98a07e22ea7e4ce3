#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "server/store/sqlite/sqlite_store.hpp"

namespace othello::testing {

/// The real SQL, journal and all, on SQLite in memory. The nodes of a cluster share one.
class TestDatabase {
 public:
  /// As after a crash: all that is left is what the tables hold.
  void reopen() {
    database_ = store::open_in_memory(site_, fold_after);
    known_.clear();
  }

  /// A step that throws is a fault of the server's, unless `expects_failure`.
  ports::Committed commit(const ports::Commit& commit, bool expects_failure = false) {
    const std::array batch{&commit};
    const auto outcomes = store::write_batch(*database_, batch, [=](const std::exception& failure) {
      if (!expects_failure) throw std::logic_error(std::string("a step threw: ") + failure.what());
    });
    database_->tidy();
    if (commit.games.empty()) known_.clear();
    for (const game::GameRecord& record : commit.games) known_.erase(record.code);
    if (outcomes.front() == ports::Committed::stored) std::ranges::for_each(commit.games, on_stored);
    return outcomes.front();
  }

  void read(const ports::Query& query) const { store::run_query(*database_, ports::Lane::play, query); }

  /// Null if the game is not stored. It is valid until the next commit.
  const game::GameRecord* find(game::GameCode code) const {
    if (const auto known = known_.find(code); known != known_.end()) return &known->second;
    std::optional<game::GameRecord> record;
    read([&](const ports::Tables& tables) { record = tables.games->find(code); });
    return record ? &(known_[code] = *record) : nullptr;
  }

  /// Or only those that have not ended.
  std::vector<game::GameRecord> all_games(bool are_unfinished = false) const {
    std::vector<game::GameRecord> records;
    for (const store::Row& row :
         database_->writing().run("SELECT code FROM games WHERE phase < $1", are_unfinished ? 3 : 5))
      records.push_back(*find(game::GameCode(row.number(0))));
    return records;
  }

  std::function<void(const game::GameRecord&)> on_stored = [](const game::GameRecord& /*record*/) {};

 private:  /// So small that folds happen all the time.
  static constexpr std::size_t fold_after = 20;

  std::shared_ptr<SQLite::Database> site_ = store::site_in_memory();
  std::unique_ptr<store::Database> database_ = store::open_in_memory(site_, fold_after);
  /// What has been read since it was last written. The simulator asks for a game with every message.
  mutable std::map<game::GameCode, game::GameRecord> known_;
};

/// A store that does nothing until it is told to, and then may fail.
class FakeStore final : public ports::Store {
 public:
  enum class Fate : std::uint8_t {
    stored,
    lost,
    stored_but_reported_failed,
    lost_but_reported_stored,
    a_step_throws
  };

  explicit FakeStore(std::shared_ptr<TestDatabase> database = std::make_shared<TestDatabase>())
      : database_(std::move(database)) {}

  const TestDatabase& games() const { return *database_; }
  /// Changes the tables behind the runtime's back, as a command on the server does.
  void amend(std::function<void(ports::Tables&)> work) {
    ports::Commit commit;
    commit.add(std::move(work));
    database_->commit(commit);
  }
  std::size_t writes_waiting() const { return writes_.size(); }
  /// Whether the next write would change a game.
  bool is_next_write_of_a_game() const { return writes_.front().is_of_a_game; }
  std::size_t reads_waiting(ports::Lane lane) const {
    return reads_.at(static_cast<std::size_t>(lane)).size();
  }
  int commits() const { return commits_; }
  int reads() const { return reads_begun_; }

  void finish_write(Fate fate) { take(writes_).finish(fate); }
  void finish_read(ports::Lane lane, bool works = true) {
    take(reads_.at(static_cast<std::size_t>(lane)))(works);
  }

  /// The process died: its first `applied` writes reached the disk, and no callback runs.
  void crash(std::size_t applied) {
    is_crashing_ = true;
    for (; applied > 0 && !writes_.empty(); --applied) finish_write(Fate::stored);
    is_crashing_ = false;
    writes_.clear();
    reads_ = {};
    database_->reopen();
  }

  void commit(ports::Commit commit, std::function<void(ports::Committed)> done) override {
    ++commits_;
    const bool is_of_a_game = !commit.games.empty();
    writes_.push_back(
        {is_of_a_game, [this, commit = std::move(commit), done = std::move(done)](Fate fate) mutable {
           const ports::Committed outcome = apply(commit, fate);
           if (!is_crashing_) done(outcome);
         }});
    on_write();
  }

  void probe(std::function<void(bool)> done) override {
    writes_.push_back({false, [this, done = std::move(done)](Fate fate) {
                         if (!is_crashing_) done(fate == Fate::stored);
                       }});
    on_write();
  }

  void read(ports::Lane lane, ports::Query query, std::function<void(bool)> done) override {
    ++reads_begun_;
    reads_.at(static_cast<std::size_t>(lane))
        .emplace_back([this, query = std::move(query), done = std::move(done)](bool works) {
          if (works) database_->read(query);
          done(works);
        });
    on_read(lane);
  }

  void read_now(const ports::Query& query) override { database_->read(query); }

  /// Called whenever a request joins a queue.
  std::function<void()> on_write = [] {};
  std::function<void(ports::Lane)> on_read = [](ports::Lane /*lane*/) {};
  std::function<bool(ports::Lease)> holds;

 private:
  struct Write {
    bool is_of_a_game = false;
    std::function<void(Fate)> finish;
  };

  template <class Job>
  static Job take(std::deque<Job>& jobs) {
    Job job = std::move(jobs.front());
    jobs.pop_front();
    return job;
  }

  ports::Committed apply(ports::Commit& commit, Fate fate) {
    // SQLite knows nothing of leases.
    const auto lease = std::exchange(commit.lease, std::nullopt);
    auto outcome = ports::Committed::stored;
    if (fate == Fate::a_step_throws)
      commit.add([](ports::Tables& /*tables*/) { throw std::runtime_error("a planted fault"); });
    if (lease && !holds(*lease)) {
      outcome = ports::Committed::fenced;
    } else if (fate != Fate::lost && fate != Fate::lost_but_reported_stored) {
      outcome = database_->commit(commit, fate == Fate::a_step_throws);
    }
    return fate == Fate::lost || fate == Fate::stored_but_reported_failed ? ports::Committed::in_doubt
                                                                          : outcome;
  }

  std::shared_ptr<TestDatabase> database_;
  std::deque<Write> writes_;
  std::array<std::deque<std::function<void(bool)>>, 2> reads_;
  int commits_ = 0;
  int reads_begun_ = 0;
  bool is_crashing_ = false;
};

}  // namespace othello::testing
