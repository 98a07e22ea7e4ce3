#pragma once

#include <deque>
#include <functional>
#include <random>
#include <utility>

#include "engine/search/searcher.hpp"
#include "server/model/accounts/secrets.hpp"
#include "server/ports/ports.hpp"
#include "server/store/sqlite/memory_store.hpp"

/// The runtime's outside, under a test's control.
namespace othello::testing {

struct FakeTime final : runtime::Time {
  runtime::Instant instant{std::chrono::hours(1000)};
  runtime::Millis wall_error{};

  runtime::Moment now() const override {
    return {instant, epoch + wall_error + std::chrono::floor<runtime::Millis>(instant.time_since_epoch())};
  }
  static runtime::Instant instant_of(game::WallTime wall) { return runtime::Instant(wall - epoch); }

 private:
  static constexpr std::chrono::sys_days epoch = std::chrono::year(2026) / 1 / 1;
};

struct SeededRandom final : runtime::Random {
  explicit SeededRandom(std::uint64_t seed) : engine(seed) {}

  std::uint64_t next() override {
    if (forced.empty()) return engine();
    const std::uint64_t value = forced.front();
    forced.pop_front();
    return value;
  }

  std::mt19937_64 engine;
  std::deque<std::uint64_t> forced;
};

/// One worker, which searches only when it is told to.
class FakeWorkers final : public runtime::Workers {
 public:
  int size() const override { return 1; }
  void run(std::function<void(search::Searcher&)> work, std::function<void()> done) override {
    work_ = std::move(work);
    done_ = std::move(done);
    on_work();
  }

  bool is_busy() const { return work_ != nullptr; }
  void finish() {
    ++searches;
    std::exchange(work_, nullptr)(searcher_ ? *searcher_ : searcher_.emplace());
    std::exchange(done_, nullptr)();
  }
  void crash() { work_ = nullptr; }

  int searches = 0;
  std::function<void()> on_work = [] {};

 private:
  std::function<void(search::Searcher&)> work_;
  std::function<void()> done_;
  std::optional<search::Searcher> searcher_;
};

/// Does its work only when it is told to.
struct FakeBackground final : runtime::Background {
  void run(std::function<void()> work, std::function<void()> done) override {
    jobs.emplace_back([work = std::move(work), done = std::move(done)] {
      work();
      done();
    });
    on_work();
  }
  void finish() {
    const auto job = std::move(jobs.front());
    jobs.pop_front();
    job();
  }

  std::deque<std::function<void()>> jobs;
  std::function<void()> on_work = [] {};
};

/// The least that Argon2id allows.
inline constexpr accounts::HashCost cheap_hashes{1, 8192};

/// A memory store that does nothing until it is told to, and then may fail.
class FakeStore final : runtime::Writer, runtime::GameReader, runtime::PlayerReader, runtime::ReviewReader {
 public:
  enum class Fate : std::uint8_t { stored, lost, stored_but_reported_failed, lost_but_reported_stored };

  static std::shared_ptr<store::MemoryStore> empty() {
    return std::make_shared<store::MemoryStore>([](const std::function<void()>& job) { job(); },
                                                accounts::SiteKey{});
  }
  /// The nodes of a cluster share their `memory`.
  explicit FakeStore(std::shared_ptr<store::MemoryStore> memory = empty()) : memory_(std::move(memory)) {}

  runtime::Stores stores() { return {*this, *this, *this, *this}; }
  const store::GameTable& games() const { return memory_->games(); }
  /// Changes the accounts behind the runtime's back, as a command on the server does.
  void amend(std::function<void(accounts::AccountTable&)> work) {
    memory_->stores().writer.commit({.amend = std::move(work)}, [](runtime::Committed /*stored*/) {});
  }
  std::size_t writes_waiting() const { return writes_.size(); }
  std::size_t reads_waiting() const { return reads_.size(); }
  int commits() const { return commits_; }

  void finish_write(Fate fate) { take(writes_)(fate); }
  void finish_read(bool works) { take(reads_)(works); }

  /// The process died: its first `applied` writes reached the disk, and no callback runs.
  void crash(std::size_t applied) {
    is_crashing_ = true;
    for (; applied > 0 && !writes_.empty(); --applied) finish_write(Fate::stored);
    is_crashing_ = false;
    writes_.clear();
    reads_.clear();
  }

  /// Called whenever a request joins a queue.
  std::function<void()> on_write = [] {};
  std::function<void()> on_read = [] {};
  std::function<bool(runtime::Lease)> holds;

 private:
  template <class Job>
  static Job take(std::deque<Job>& jobs) {
    Job job = std::move(jobs.front());
    jobs.pop_front();
    return job;
  }

  void commit(runtime::Commit commit, std::function<void(runtime::Committed)> done) override {
    ++commits_;
    writes_.emplace_back([this, commit = std::move(commit), done = std::move(done)](Fate fate) {
      auto outcome = runtime::Committed::stored;
      if (commit.lease && !holds(*commit.lease)) {
        outcome = runtime::Committed::fenced;
      } else if (fate == Fate::stored || fate == Fate::stored_but_reported_failed) {
        memory_->stores().writer.commit(commit, [&](runtime::Committed real) { outcome = real; });
      }
      if (fate == Fate::lost || fate == Fate::stored_but_reported_failed)
        outcome = runtime::Committed::in_doubt;
      if (!is_crashing_) done(outcome);
    });
    on_write();
  }

  void probe(std::function<void(bool)> done) override {
    writes_.emplace_back([this, done = std::move(done)](Fate fate) {
      if (!is_crashing_) done(fate == Fate::stored);
    });
    on_write();
  }

  template <class T, class Read>
  void read(runtime::Reply<T> done, const Read& real) {
    reads_.emplace_back(
        [done = std::move(done), real](bool works) { works ? real(done) : done(std::nullopt); });
    on_read();
  }

  void load(const std::vector<runtime::GameCode>& codes, runtime::Reply<Games> done) override {
    read(std::move(done), [=, this](const auto& reply) { memory_->stores().games.load(codes, reply); });
  }
  void load_room(runtime::GameCode code, runtime::Reply<Games> done) override {
    read(std::move(done), [=, this](const auto& reply) { memory_->stores().games.load_room(code, reply); });
  }
  void contested(runtime::PlayerId person, runtime::Reply<std::vector<game::GameRecord>> done) override {
    read(std::move(done), [=, this](const auto& reply) { memory_->stores().games.contested(person, reply); });
  }
  void list(const runtime::GameQuery& query, runtime::Reply<Games> done) override {
    read(std::move(done), [=, this](const auto& reply) { memory_->stores().games.list(query, reply); });
  }
  void idle(const runtime::IdleQuery& query, runtime::Reply<std::vector<runtime::GameCode>> done) override {
    read(std::move(done), [=, this](const auto& reply) { memory_->stores().games.idle(query, reply); });
  }
  void load_player(const protocol::Player& player, runtime::Reply<runtime::StoredPlayer> done) override {
    read(std::move(done),
         [=, this](const auto& reply) { memory_->stores().players.load_player(player, reply); });
  }
  void load_review(const Game& game, runtime::Reply<std::vector<search::Judgement>> done) override {
    read(std::move(done),
         [=, this](const auto& reply) { memory_->stores().reviews.load_review(game, reply); });
  }
  void consult(std::function<void(const runtime::Tables&)> work,
               runtime::Reply<std::monostate> done) override {
    read(std::move(done), [=, this](const auto& reply) { memory_->stores().players.consult(work, reply); });
  }
  void ticking_in(runtime::ShardSet shards, runtime::Reply<std::vector<runtime::GameCode>> done) override {
    read(std::move(done),
         [=, this](const auto& reply) { memory_->stores().games.ticking_in(shards, reply); });
  }
  runtime::StoredSite load_site() override { return memory_->stores().players.load_site(); }
  Games ticking() override { return memory_->stores().games.ticking(); }

  std::shared_ptr<store::MemoryStore> memory_;
  std::deque<std::function<void(Fate)>> writes_;
  std::deque<std::function<void(bool)>> reads_;
  int commits_ = 0;
  bool is_crashing_ = false;
};

}  // namespace othello::testing
