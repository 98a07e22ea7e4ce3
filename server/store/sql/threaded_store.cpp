#include "server/store/sql/threaded_store.hpp"

#include <array>
#include <chrono>
#include <functional>
#include <future>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

#include "server/store/sql/failure_log.hpp"
#include "server/store/sql/work_queue.hpp"

namespace othello::store {
namespace {

/// The least time between two transactions, after one of `commits` that came within `span`. The busier the
/// server, the longer it gathers, so that more moves share each `fsync` and each page of an index.
std::chrono::milliseconds gathering_time(std::size_t commits, std::chrono::duration<double> span) {
  constexpr std::size_t busy_batch = 8;
  constexpr double saturated_rate = 15'000;
  if (commits < busy_batch) return std::chrono::milliseconds(2);
  return std::chrono::milliseconds(static_cast<double>(commits) / span.count() < saturated_rate ? 5 : 10);
}

class ThreadedStore final : public ports::Store {
 public:
  ThreadedStore(std::unique_ptr<Database> database, ports::Post post)
      : database_(std::move(database)), post_(std::move(post)), writer_([this] { write_all(); }) {
    for (Reader& reader : readers_) {
      reader.thread = std::thread([&queue = reader.queue] {
        while (queue.wait()) {
          for (const auto& job : queue.take_all()) job();
        }
      });
    }
  }
  ThreadedStore(const ThreadedStore&) = delete;
  ThreadedStore& operator=(const ThreadedStore&) = delete;
  ~ThreadedStore() override {
    for (Reader& reader : readers_) {
      reader.queue.close();
      reader.thread.join();
    }
    writes_.close();
    writer_.join();
  }

  void commit(ports::Commit commit, std::function<void(ports::Committed)> done) override {
    writes_.push({std::move(commit), std::move(done)});
  }

  void probe(std::function<void(bool)> done) override {
    writes_.push({std::nullopt, [done = std::move(done)](ports::Committed outcome) {
                    done(outcome == ports::Committed::stored);
                  }});
  }

  void read(ports::Lane lane, ports::Query query, std::function<void(bool)> done) override {
    Reader& reader = reader_of(lane);
    // `done` is moved back, since what it holds may only be destroyed on the event loop.
    reader.queue.push([this, &reader, lane, query = std::move(query), done = std::move(done)]() mutable {
      const bool worked = reader.failures.attempt([&] { run_query(*database_, lane, query); });
      post_([done = std::exchange(done, nullptr), worked] { done(worked); });
    });
  }

  void read_now(const ports::Query& query) override {
    const auto task = std::make_shared<std::packaged_task<void()>>(
        [&] { run_query(*database_, ports::Lane::play, query); });
    auto ended = task->get_future();
    reader_of(ports::Lane::play).queue.push([task] { (*task)(); });
    ended.get();
  }

 private:
  struct Reader {
    WorkQueue<std::function<void()>> queue;
    FailureLog failures{"read the database"};
    std::thread thread;
  };
  struct Write {
    /// None for a probe.
    std::optional<ports::Commit> commit;
    std::function<void(ports::Committed)> done;
  };

  Reader& reader_of(ports::Lane lane) { return readers_.at(static_cast<std::size_t>(lane)); }

  void write_all() {
    using namespace std::chrono_literals;
    using Clock = std::chrono::steady_clock;
    FailureLog failures("write the database");
    Clock::time_point last_batch;
    Clock::time_point next_batch;
    Clock::time_point next_tidy;
    while (writes_.wait()) {
      std::this_thread::sleep_until(next_batch);
      std::vector<Write> writes = writes_.take_all();
      const Clock::time_point now = Clock::now();
      next_batch = now + gathering_time(writes.size(), now - std::exchange(last_batch, now));
      if (!write(std::move(writes), failures) || Clock::now() < next_tidy) continue;
      const auto lock = database_->lock();
      if (!failures.attempt([this] { database_->tidy(); })) next_tidy = Clock::now() + 5s;
    }
    failures.attempt([this] { database_->tidy_all(); });
  }

  /// Returns whether the transaction was committed.
  bool write(std::vector<Write> writes, FailureLog& failures) {
    std::vector<const ports::Commit*> commits;
    commits.reserve(writes.size());
    for (const Write& each : writes) commits.push_back(each.commit ? &*each.commit : nullptr);
    const auto report = [](const std::exception& failure) {
      spdlog::error("a change was rejected: {}", failure.what());
    };
    std::vector outcomes(writes.size(), ports::Committed::in_doubt);
    const bool is_stored = failures.attempt([&] { outcomes = write_batch(*database_, commits, report); });
    post_([writes = std::move(writes), outcomes = std::move(outcomes)] {
      for (std::size_t index = 0; index < writes.size(); ++index) writes[index].done(outcomes[index]);
    });
    return is_stored;
  }

  std::unique_ptr<Database> database_;
  ports::Post post_;
  std::array<Reader, 2> readers_;
  WorkQueue<Write> writes_;
  std::thread writer_;
};

}  // namespace

std::unique_ptr<ports::Store> threaded_store(std::unique_ptr<Database> database, ports::Post post) {
  return std::make_unique<ThreadedStore>(std::move(database), std::move(post));
}

}  // namespace othello::store
