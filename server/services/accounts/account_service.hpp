#pragma once

#include <string>
#include <utility>

#include "server/services/accounts/account_sync.hpp"
#include "server/services/accounts/passwords.hpp"

namespace othello::services {

/// What players do to their own accounts and bots.
class AccountService final : public Service {
 public:
  AccountService(Core& core, AccountSync& sync, Passwords& passwords)
      : Service(core), sync_(sync), passwords_(passwords) {}

  void handle(const protocol::Rename& request, const Caller& caller, Moment now);
  void handle(const protocol::Transfer& request, const Caller& caller, Moment now);
  void handle(const protocol::ChangePassword& request, const Caller& caller, Moment now);
  void handle(const protocol::LogOut& request, const Caller& caller, Moment now);
  void handle(const protocol::ListLogins& request, const Caller& caller, Moment now);
  void handle(const protocol::NewRecoveryCodes& request, const Caller& caller, Moment now);
  void handle(const protocol::DeleteAccount& request, const Caller& caller, Moment now);
  void handle(const protocol::HideChat& request, const Caller& caller, Moment now);
  void handle(const protocol::ListBots& request, const Caller& caller, Moment now);
  void handle(const protocol::CreateBot& request, const Caller& caller, Moment now);
  void handle(const protocol::RenewBotToken& request, const Caller& caller, Moment now);
  void handle(const protocol::DeleteBot& request, const Caller& caller, Moment now);

  /// Gives a guest that name, unless it is a member's or looks like that of someone whom they play.
  void rename(const protocol::Player& guest, const Requester& requester, const Done<Changed>& done);

 private:
  /// For a request whose only answer is its `ok`.
  void write(AccountSync::Amendment work, const Caller& caller, Moment now) {
    sync_.write(caller.acting(), std::move(work), now, caller.then_acknowledge<Changed>());
  }
  /// Stores what makes the codes work, and answers with them.
  void issue(const protocol::RecoveryCodes& codes, AccountSync::Amendment work, const Caller& caller,
             Moment now);
  /// Stores what makes a bot's token work, and answers with it.
  void issue(const std::string& token, AccountSync::Amendment work, const Caller& caller, Moment now);

  AccountSync& sync_;
  Passwords& passwords_;
};

}  // namespace othello::services
