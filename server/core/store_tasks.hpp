#pragma once

#include <functional>
#include <memory>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/services/accounts/account_sync.hpp"

namespace othello::runtime {

/// Takes queries, and work on accounts, off the event loop, and brings back its outcome.
///
/// Each `work` runs on another thread, so it must own what it uses. If it throws a `protocol::Refusal`, or
/// cannot be done, `refuse` runs in place of `done`.
class StoreTasks {
 public:
  struct Services {
    const Limits& limits;
    accounts::HashCost cost;
    PlayerReader& players;
    OutageMonitor& watchdog;
    Background& background;
    Random& random;
    AccountSync& account_sync;
  };
  template <class T>
  using Done = std::function<void(const T&, Moment)>;
  using Amendment = std::function<accounts::Changed(accounts::AccountTable&)>;

  explicit StoreTasks(const Services& services);

  template <class T>
  void read(std::function<T(const Tables&)> work, const Refuse& refuse, Done<T> done) {
    const auto value = std::make_shared<T>();
    consult([value, work = std::move(work)](const Tables& tables) { *value = work(tables); }, refuse,
            [value, done = std::move(done)](Moment now) { done(*value, now); });
  }

  /// The changed accounts show on open connections before `done`. Those that they sign out are closed right
  /// after it, so it can still answer one of them.
  void write(Amendment work, Moment now, const Refuse& refuse, Done<accounts::Changed> done);
  /// The same for a request whose only answer is its `ok`.
  void write(Amendment work, Moment now, const Caller& caller);

  void hash(const std::string& password, const Caller& caller, const Refuse& refuse, Done<std::string> done);
  /// Finds the member with that name, if that is their password. Wrong ones are limited by address.
  void prove(const std::string& name, const std::string& password, const Caller& caller, const Refuse& refuse,
             Done<accounts::Proof> done);

  accounts::Dice dice() const {
    return [&random = with_.random] { return random.next(); };
  }
  void forget_settled(Instant now);

 private:
  void consult(std::function<void(const Tables&)> work, const Refuse& refuse,
               std::function<void(Moment)> done);
  void grind(std::function<void()> work, const Caller& caller, const Refuse& refuse,
             std::function<void(Moment)> done);

  Services with_;
  AddressRate guesses_at_name_;
  AddressRate guesses_;
  std::size_t hashes_ = 0;
  std::unordered_map<std::string, std::size_t> hashes_by_address_;
};

}  // namespace othello::runtime
