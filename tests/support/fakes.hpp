#pragma once

#include <deque>
#include <functional>
#include <random>
#include <utility>

#include "engine/search/searcher.hpp"
#include "server/model/accounts/secrets.hpp"
#include "server/ports/notifier.hpp"
#include "server/ports/random.hpp"
#include "server/ports/workers.hpp"
#include "tests/support/fake_store.hpp"

/// The runtime's outside, under a test's control.
namespace othello::testing {

struct FakeTime final : ports::Time {
  ports::Instant instant{std::chrono::hours(1000)};
  ports::Millis wall_error{};

  ports::Moment now() const override {
    return {instant, epoch + wall_error + std::chrono::floor<ports::Millis>(instant.time_since_epoch())};
  }
  static ports::Instant instant_of(game::WallTime wall) { return ports::Instant(wall - epoch); }

 private:
  static constexpr std::chrono::sys_days epoch = std::chrono::year(2026) / 1 / 1;
};

struct SeededRandom final : ports::Random {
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
class FakeSearchWorkers final : public ports::SearchWorkers {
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
struct FakeWorkers final : ports::Workers {
  int size() const override { return 2; }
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

/// Takes any endpoint, whose first letter is its service, and answers only when it is told to.
struct FakeNotifier final : ports::Notifier {
  struct Sent {
    ports::Push push;
    std::function<void(ports::Delivery)> done;
  };

  Outcome<std::string> vet(const notification::Subscription& subscription) const override {
    return subscription.endpoint.substr(0, 1);
  }
  void send(ports::Push push, std::function<void(ports::Delivery)> done) override {
    under_way.push_back({std::move(push), std::move(done)});
    on_send();
  }
  /// Answers the one at that place, and gives it.
  ports::Push finish(const ports::Delivery& delivery, std::ptrdiff_t place = 0) {
    const Sent sent = under_way.at(place);
    under_way.erase(under_way.begin() + place);
    sent.done(delivery);
    return sent.push;
  }

  std::deque<Sent> under_way;
  std::function<void()> on_send = [] {};
};

/// The least that Argon2id allows.
inline constexpr accounts::HashCost cheap_hashes{1, 8192};

}  // namespace othello::testing
