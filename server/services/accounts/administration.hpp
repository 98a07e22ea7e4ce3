#pragma once

#include "server/services/accounts/account_sync.hpp"
#include "server/services/accounts/passwords.hpp"

namespace othello::services {

/// What administrators do. Each change is logged with who made it, in the store and in the server's log.
class Administration final : public Service {
 public:
  Administration(Core& core, AccountSync& sync, Passwords& passwords)
      : Service(core), sync_(sync), passwords_(passwords) {}

  void handle(const protocol::FindPlayers& request, const Caller& caller, Moment now);
  void handle(const protocol::Moderate& request, const Caller& caller, Moment now);
  void handle(const protocol::ResetPassword& request, const Caller& caller, Moment now);
  void handle(const protocol::SetAccess& request, const Caller& caller, Moment now);
  void handle(const protocol::CreateInvitation& request, const Caller& caller, Moment now);

 private:
  /// Lifts mutes and bans as they run out, on the node with the presence shard, which is where they are
  /// imposed.
  void tick(Moment now) override;
  void resync() override { next_look_ = {}; }
  void lift_sanctions_due(Moment now);

  AccountSync& sync_;
  Passwords& passwords_;
  Instant next_look_;
  bool is_looking_ = false;
};

}  // namespace othello::services
