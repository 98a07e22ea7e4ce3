#pragma once

#include "server/services/accounts/account_sync.hpp"
#include "server/services/accounts/passwords.hpp"

namespace othello::services {

/// What administrators do. Each change is logged with who made it.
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
  AccountSync& sync_;
  Passwords& passwords_;
};

}  // namespace othello::services
