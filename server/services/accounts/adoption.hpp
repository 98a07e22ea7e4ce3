#pragma once

#include "server/services/accounts/account_sync.hpp"

namespace othello::services {

/// Gives a member the games and entries of the guest that they were before they logged in.
class Adoption final : public Service {
 public:
  Adoption(Core& core, const accounts::SiteKey& key, AccountSync& sync, Departures& departures)
      : Service(core), key_(key), sync_(sync), departures_(departures) {}

  void handle(const protocol::AdoptGuest& request, const Caller& caller, Moment now) {
    const auto guest = accounts::verify_token(key_, request.token);
    if (!guest) return caller.refuse(why::not_a_guest_token());
    sync_.write(
        caller.acting(),
        [member = caller.player().profile.id, claimed = *guest](Tables& tables) {
          return adopt(*tables.accounts, member, claimed);
        },
        now, caller.then<Changed>([this, caller](const Changed& changed, Moment /*then*/) {
          departures_.acknowledge_once_gone(changed.front().id, caller);
        }));
  }

 private:
  accounts::SiteKey key_;
  AccountSync& sync_;
  Departures& departures_;
};

}  // namespace othello::services
