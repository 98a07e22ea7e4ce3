#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "server/core/store_tasks.hpp"

namespace othello::runtime {

/// Applies what other processes have done to accounts and to the site's access: other nodes, and commands on
/// the server. It reads that from the store, so a ban does not depend on a message that may be lost.
class AccountPoller {
 public:
  struct Services {
    const protocol::Site& site;
    StoreTasks& store;
    AccountSync& account_sync;
    Millis interval;
  };

  /// Changes up to `last_change` are not applied.
  AccountPoller(const Services& services, std::int64_t last_change, Instant now)
      : with_(services), applied_(last_change), next_read_(now + services.interval) {}

  void tick(Instant now);

 private:
  struct News {
    bool is_closed = false;
    std::vector<std::pair<std::int64_t, accounts::Account>> changes;
  };

  /// `asked_at` is `AccountSync::changes` as the read began.
  void apply(const News& news, std::uint64_t asked_at, Moment now);

  Services with_;
  std::int64_t applied_;
  Instant next_read_;
};

}  // namespace othello::runtime
