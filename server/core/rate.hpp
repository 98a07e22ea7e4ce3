#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>

#include "server/ports/ports.hpp"

namespace othello::runtime {

/// A steady rate, of which `burst` worth may be used at once. A count of 0 is no limit.
struct Rate {
  Duration interval{};
  Duration burst{};

  static Rate per_second(int count) { return of(count, std::chrono::seconds(1), std::chrono::seconds(10)); }
  static Rate per_minute(int count) { return of(count, std::chrono::minutes(1), std::chrono::minutes(1)); }
  static Rate per_hour(int count) { return of(count, std::chrono::hours(1), std::chrono::hours(1)); }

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

/// An allowance for each address that has been busy of late.
class AddressRate {
 public:
  explicit AddressRate(Rate rate) : rate_(rate) {}

  std::optional<Millis> take(const std::string& address, Instant now) {
    if (rate_.interval == Duration{}) return std::nullopt;
    return allowances_[address].take(rate_, now);
  }

  void give_back(const std::string& address) {
    if (const auto found = allowances_.find(address); found != allowances_.end())
      found->second.give_back(rate_);
  }
  void forget_settled(Instant now) {
    std::erase_if(allowances_, [&](const auto& entry) { return entry.second.is_settled(now); });
  }

 private:
  Rate rate_;
  std::unordered_map<std::string, Allowance> allowances_;
};

}  // namespace othello::runtime
