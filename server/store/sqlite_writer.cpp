#include "server/store/sqlite_writer.hpp"

#include <algorithm>

#include <spdlog/spdlog.h>

namespace othello::store {
namespace {

using namespace std::chrono_literals;
using runtime::Committed;

/// The least time between transactions. A quiet server writes at once, and a busy one gathers, so that more
/// moves share the cost of each `fsync`.
constexpr auto batch_interval = 2ms;
constexpr auto busy_batch_interval = 5ms;
constexpr std::size_t busy_batch = 8;
constexpr auto fold_retry_interval = 5s;

}  // namespace

SqliteWriter::SqliteWriter(SQLite::Database database, Unfolded& unfolded, std::size_t fold_after, Post post)
    : database_(std::move(database)),
      journal_(database_, unfolded, fold_after),
      add_review_(database_,
                  "INSERT INTO reviews (game, judgements) VALUES (?, ?) ON CONFLICT (game) DO NOTHING"),
      // Larger than a batch of moves, so that a disk with a few bytes free does not count as mended.
      probe_(database_, "REPLACE INTO site (name, value) VALUES ('probe', randomblob(131072))"),
      post_(std::move(post)),
      thread_([this] { work(); }) {}

SqliteWriter::~SqliteWriter() {
  queue_.close();
  thread_.join();
}

void SqliteWriter::commit(runtime::Commit commit, std::function<void(Committed)> done) {
  queue_.push({std::move(commit), std::move(done)});
}

void SqliteWriter::probe(std::function<void(bool)> done) {
  queue_.push({.done = [done = std::move(done)](Committed outcome) { done(outcome == Committed::stored); },
               .is_probe = true});
}

void SqliteWriter::work() {
  Clock::time_point next_batch;
  Clock::time_point next_fold;
  while (queue_.wait()) {
    std::this_thread::sleep_until(next_batch);
    std::vector<Job> jobs = queue_.take_all();
    next_batch = Clock::now() + (jobs.size() < busy_batch ? batch_interval : busy_batch_interval);
    const bool is_stored = attempt([&] { write(jobs); });
    post_([jobs = std::move(jobs), is_stored] {
      for (const Job& job : jobs) job.done(is_stored ? job.outcome : Committed::in_doubt);
    });

    if (is_stored && journal_.wants_folding() && Clock::now() >= next_fold &&
        !attempt([&] { journal_.fold_slice(); })) {
      next_fold = Clock::now() + fold_retry_interval;
    }
  }
  attempt([&] { journal_.fold_all(); });
}

void SqliteWriter::write(std::vector<Job>& jobs) {
  std::vector<const GameRecord*> records;
  records.reserve(jobs.size());
  const auto is_taken = [&](const GameRecord& record) {
    if (record.revision != 1) return false;
    const auto same_code = [&](const GameRecord* earlier) { return earlier->code == record.code; };
    return journal_.contains(record.code) || std::ranges::any_of(records, same_code);
  };

  // It takes the lock before it reads, since `othello-server admin` may write too.
  SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
  for (Job& job : jobs) {
    const runtime::Commit& commit = job.commit;
    if (std::ranges::any_of(commit.games, is_taken) || tables_.is_taken(commit)) {
      job.outcome = Committed::code_taken;
      continue;
    }
    for (const GameRecord& record : commit.games) records.push_back(&record);
    tables_.apply(commit);
    for (const auto& [game, judgements] : commit.reviews)
      Query(add_review_, review_key(game), Blob{write_review(judgements)}).run();
    if (job.is_probe) Query(probe_).run();
  }
  journal_.append(records);
  transaction.commit();
  journal_.confirm(records);
}

/// Logs a failure only when it differs from the last, since probes repeat it twice a second.
bool SqliteWriter::attempt(const std::function<void()>& step) {
  try {
    step();
    last_failure_.clear();
    return true;
  } catch (const std::exception& failure) {
    if (last_failure_ != failure.what())
      spdlog::error("cannot write {}: {}", database_.getFilename(), failure.what());
    last_failure_ = failure.what();
    return false;
  }
}

}  // namespace othello::store
