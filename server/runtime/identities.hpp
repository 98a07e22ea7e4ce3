#pragma once

#include <functional>

#include "server/accounts/guest_token.hpp"
#include "server/accounts/transfers.hpp"
#include "server/runtime/room_host.hpp"
#include "server/runtime/sessions.hpp"
#include "server/runtime/watchdog.hpp"

namespace othello::runtime {

/// Who a connection is: `hello`, `rename` and `transfer`.
class Identities {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    const accounts::SiteKey& key;
    PlayerReader& players;
    Watchdog& watchdog;
    Random& random;
    Sessions& sessions;
    RoomHost& rooms;
  };

  using Done = std::function<void(Moment)>;

  explicit Identities(const Services& services);

  /// `done` runs once the caller has been welcomed or refused, which may be before this returns.
  void hello(const protocol::Hello& request, const Caller& caller, Moment now, const Done& done);
  void rename(const protocol::Rename& request, const Caller& caller, Moment now);
  void transfer(const Caller& caller);
  void forget_expired(Instant now);

 private:
  void greet_newcomer(const protocol::Hello& request, const Caller& caller);
  void greet_again(const protocol::Player& guest, const protocol::Hello& request, const Caller& caller,
                   const Done& done);
  void welcome(const Caller& caller, const protocol::Player& profile, const std::string& token,
               const StoredPlayer& stored);
  /// Stores the name and shows it everywhere, or refuses the caller.
  void store_name(const protocol::Player& profile, const Caller& caller, Moment now,
                  std::function<void(bool stored, Moment)> done);

  Services with_;
  accounts::Transfers transfers_;
  AddressRate newcomers_;
};

}  // namespace othello::runtime
