#pragma once

#include <set>
#include <vector>

#include "server/services/accounts/account_sync.hpp"

namespace othello::services {

/// Reads the accounts and games of this node's players again, after messages from other nodes may have been
/// lost.
class PlayerResync final : public Service {
 public:
  PlayerResync(Core& core, AccountSync& sync) : Service(core), sync_(sync) {}

 private:
  struct Found {
    Account account;
    /// Of the games that were known here as unfinished.
    std::set<GameCode> ended;
    /// Unfinished games that were not known here.
    std::vector<game::GameRecord> missed;
  };

  void resync() override { is_wanted_ = true; }
  void tick(Moment now) override;

  void read_next();
  void take_in(const Found& found);

  AccountSync& sync_;
  bool is_wanted_ = false;
  Instant not_before_;
  std::vector<PlayerId> unread_;
  int reads_ = 0;
};

}  // namespace othello::services
