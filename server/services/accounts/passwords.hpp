#pragma once

#include <functional>
#include <string>

#include "server/services/accounts/membership.hpp"

namespace othello::services {

/// Hashes and checks passwords, which is slow on purpose.
class Passwords {
 public:
  Passwords(Core& core, Workers& workers, accounts::HashCost cost);

  /// `requester` must be a client.
  void hash(const std::string& password, const Requester& requester, Moment now,
            const Done<std::string>& done);
  /// Finds the member with that name, if that is their password. Wrong ones are limited by address.
  void prove(const std::string& name, const std::string& password, const Requester& requester, Moment now,
             const Done<Proof>& done);

 private:
  template <class T>
  void run(std::function<Outcome<T>()> work, const Requester& requester, Moment now, const Done<T>& done);

  Core& core_;
  WorkerTasks tasks_;
  accounts::HashCost cost_;
  Places<std::string> queued_;
  AddressRate guesses_;
  /// By address and name.
  AddressRate guesses_at_name_;
  /// Tries under way, under the keys of both rates.
  Places<std::string> checking_;
};

}  // namespace othello::services
