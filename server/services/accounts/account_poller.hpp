#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "server/services/accounts/account_sync.hpp"

namespace othello::services {

/// Applies what other processes have done to accounts and to the site's access: other nodes, and commands on
/// the server. It reads that from the store, so a ban does not depend on a message that may be lost.
class AccountPoller final : public Service {
 public:
  AccountPoller(Core& core, AccountSync& sync) : Service(core), sync_(sync) {}

 private:
  struct News {
    bool is_closed = false;
    std::vector<std::pair<std::int64_t, Account>> changes;
  };

  void start() override;
  void tick(Moment now) override;

  /// `asked_at` is `AccountSync::changes` as the read began.
  void apply(const News& news, std::uint64_t asked_at, Moment now);

  AccountSync& sync_;
  /// The number of the last change that is known here.
  std::int64_t applied_ = 0;
  Instant next_read_;
};

}  // namespace othello::services
