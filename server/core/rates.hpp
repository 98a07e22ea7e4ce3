#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/core/client.hpp"

namespace othello::core {

/// A steady rate, of which `burst` worth may be used at once. A count of 0 is no limit.
struct Rate {
  Duration interval{};
  Duration burst{};

  static Rate per_second(int count) { return of(count, std::chrono::seconds(1), std::chrono::seconds(10)); }
  static Rate per_minute(int count) { return of(count, std::chrono::minutes(1), std::chrono::minutes(1)); }
  static Rate per_hour(int count) { return of(count, std::chrono::hours(1), std::chrono::hours(1)); }

  /// What an address gets of a rate that is set for one player. One player alone can never use that up for
  /// the rest.
  Rate for_an_address() const { return {interval / 10, burst}; }

 private:
  static Rate of(int count, Duration period, Duration burst) {
    return {count > 0 ? period / count : Duration{}, burst};
  }
};

/// One client's use of a rate, kept as the time by which all of it will have been paid back.
class Allowance {
 public:
  /// How long until there is room for one more, or nothing if there is now.
  std::optional<Millis> wait(Rate rate, Instant now) const {
    const Duration excess = std::max(settled_, now) + rate.interval - now - rate.burst;
    if (excess <= Duration{}) return std::nullopt;
    return std::chrono::ceil<Millis>(excess);
  }
  void use(Rate rate, Instant now) { settled_ = std::max(settled_, now) + rate.interval; }
  void give_back(Rate rate) { settled_ -= rate.interval; }
  /// Uses one if there is room, and otherwise says how long to wait.
  std::optional<Millis> take(Rate rate, Instant now) {
    const auto delay = wait(rate, now);
    if (!delay) use(rate, now);
    return delay;
  }
  bool is_settled(Instant now) const { return settled_ <= now; }

 private:
  Instant settled_;
};

/// An allowance for each address, or each player, that has been busy of late.
template <class Key>
class RateTable {
 public:
  explicit RateTable(Rate rate) : rate_(rate) {}

  std::optional<Millis> wait(const Key& key, Instant now) const {
    const auto found = allowances_.find(key);
    return found == allowances_.end() ? std::nullopt : found->second.wait(rate_, now);
  }
  void use(const Key& key, Instant now) {
    if (rate_.interval == Duration{}) return;
    // Looking through the table whenever it has doubled keeps it small at a steady cost.
    if (allowances_.size() >= next_tidy_) {
      std::erase_if(allowances_, [&](const auto& entry) { return entry.second.is_settled(now); });
      next_tidy_ = 64 + (2 * allowances_.size());
    }
    allowances_[key].use(rate_, now);
  }
  /// Uses one if there is room, and otherwise says how long to wait.
  std::optional<Millis> take(const Key& key, Instant now) {
    const auto delay = wait(key, now);
    if (!delay) use(key, now);
    return delay;
  }
  void give_back(const Key& key) {
    if (const auto found = allowances_.find(key); found != allowances_.end()) found->second.give_back(rate_);
  }

 private:
  Rate rate_;
  std::unordered_map<Key, Allowance> allowances_;
  std::size_t next_tidy_ = 0;
};

using AddressRate = RateTable<std::string>;

}  // namespace othello::core
