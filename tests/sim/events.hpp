#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <utility>

#include "tests/support/fakes.hpp"

namespace othello::sim {

using ports::Duration;
using ports::Instant;
using ports::Millis;

/// It is no `std::runtime_error`, which the server would catch as a bad frame from another node.
class Violation : public std::logic_error {
 public:
  using std::logic_error::logic_error;
};

/// Fake time, and the one source of chance. The same seed gives the same run.
class Events {
 public:
  explicit Events(std::uint64_t seed) : dice_(seed) {}

  const testing::FakeTime& time() const { return time_; }
  Instant now() const { return time_.instant; }

  /// Events at one instant run in the order they were added.
  void at(Instant when, std::function<void()> event) {
    queue_.emplace(std::max(when, now()), std::move(event));
  }
  void after(Duration delay, std::function<void()> event) { at(now() + delay, std::move(event)); }

  void run_next() {
    const auto next = queue_.extract(queue_.begin());
    time_.instant = next.key();
    next.mapped()();
  }

  std::size_t below(std::size_t count) { return dice_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  Millis between(int least, int most) { return Millis(least + static_cast<int>(below(most - least + 1))); }

 private:
  testing::FakeTime time_;
  std::mt19937_64 dice_;
  std::multimap<Instant, std::function<void()>> queue_;
};

}  // namespace othello::sim
