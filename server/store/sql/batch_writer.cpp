#include "server/store/sql/batch_writer.hpp"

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
constexpr auto tidy_retry_interval = 5s;

bool changes_accounts(const runtime::Commit& commit) {
  return commit.amend || std::ranges::any_of(commit.games, &game::GameRecord::changes_ratings);
}

}  // namespace

BatchWriter::BatchWriter(Backend& backend, Post post)
    : backend_(backend), post_(std::move(post)), thread_([this] { work(); }) {}

BatchWriter::~BatchWriter() {
  queue_.close();
  thread_.join();
}

void BatchWriter::commit(runtime::Commit commit, std::function<void(Committed)> done) {
  queue_.push({std::move(commit), std::move(done)});
}

void BatchWriter::probe(std::function<void(bool)> done) {
  queue_.push({.done = [done = std::move(done)](Committed outcome) { done(outcome == Committed::stored); },
               .is_probe = true});
}

void BatchWriter::work() {
  Clock::time_point next_batch;
  Clock::time_point next_tidy;
  while (queue_.wait()) {
    std::this_thread::sleep_until(next_batch);
    std::vector<Job> jobs = queue_.take_all();
    next_batch = Clock::now() + (jobs.size() < busy_batch ? batch_interval : busy_batch_interval);
    const bool is_stored = attempt([&] {
      backend_.transact(std::ranges::any_of(jobs, changes_accounts, &Job::commit),
                        [&] { return write(jobs); });
    });
    post_([jobs = std::move(jobs), is_stored] {
      for (const Job& job : jobs) job.done(is_stored ? job.outcome : Committed::in_doubt);
    });

    if (is_stored && Clock::now() >= next_tidy && !attempt([&] { backend_.tidy(); })) {
      next_tidy = Clock::now() + tidy_retry_interval;
    }
  }
  attempt([&] { backend_.tidy_all(); });
}

Backend::Records BatchWriter::write(std::vector<Job>& jobs) {
  using game::GameRecord;
  Backend::Records records;
  records.reserve(jobs.size());
  const auto is_taken = [&](const GameRecord& record) {
    if (record.revision != 1) return false;
    const auto same_code = [&](const GameRecord* earlier) { return earlier->code == record.code; };
    return backend_.contains(record.code) || std::ranges::any_of(records, same_code);
  };

  runtime::ShardSet shards;
  for (const Job& job : jobs) {
    if (job.commit.lease) shards.set(job.commit.lease->shard);
  }
  auto fences = shards.any() ? backend_.pin(shards) : std::map<int, std::int64_t>();

  for (Job& job : jobs) {
    const runtime::Commit& commit = job.commit;
    if (commit.lease && fences[commit.lease->shard] != commit.lease->fence) {
      job.outcome = Committed::fenced;
      continue;
    }
    if (std::ranges::any_of(commit.games, is_taken) || tables_.is_taken(commit)) {
      job.outcome = Committed::code_taken;
      continue;
    }
    for (const GameRecord& record : commit.games) records.push_back(&record);
    tables_.apply(commit);
    if (job.is_probe) backend_.write_probe();
  }
  return records;
}

/// Logs a failure only when it differs from the last, since probes repeat it twice a second.
bool BatchWriter::attempt(const std::function<void()>& step) {
  try {
    step();
    last_failure_.clear();
    return true;
  } catch (const std::exception& failure) {
    if (last_failure_ != failure.what()) spdlog::error("cannot write the database: {}", failure.what());
    last_failure_ = failure.what();
    return false;
  }
}

}  // namespace othello::store
