#pragma once

#include "server/core/store_tasks.hpp"

namespace othello::runtime {

/// Who a connection is: `hello` in all its forms, `rename` and `transfer`.
class SignIn {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    const accounts::SiteKey& key;
    GameReader& games;
    PlayerReader& players;
    OutageMonitor& watchdog;
    Random& random;
    Sessions& sessions;
    AccountSync& account_sync;
    StoreTasks& store;
    Cluster* neighbours;
  };
  using Done = std::function<void(Moment)>;

  explicit SignIn(const Services& services);

  /// `done` runs once the caller has been welcomed or refused, which may be before this returns.
  void hello(const protocol::Hello& request, const Caller& caller, Moment now, const Done& done);
  void handle(const protocol::Rename& request, const Caller& caller, Moment now);
  void handle(const protocol::Transfer& request, const Caller& caller, Moment now);

  /// Finds the bearer of `token`, if they are admitted to the site.
  void authenticate(const std::string& token, Moment now, const Refuse& refuse,
                    const StoreTasks::Done<StoredPlayer>& done);
  void forget_expired(Instant now);

 private:
  struct Greeting {
    protocol::Hello request;
    Caller caller;
    Done done;
    Refuse refuse;
  };

  void greet_newcomer(const Greeting& greeting, Moment now);
  void redeem(const Greeting& greeting, Moment now);
  void carry_over(const Greeting& greeting, const accounts::Credential& issuer, Moment now);
  void log_in(const Greeting& greeting);
  void enrol(const Greeting& greeting, Moment now);
  /// Stores what makes `token` work, and resumes with it.
  void issue(const Greeting& greeting, const std::string& token, StoreTasks::Amendment work, Moment now);
  /// With a `name`, a guest is renamed first.
  void resume(const Greeting& greeting, const std::string& token, const std::optional<std::string>& name,
              Moment now);
  void rename(const protocol::Player& guest, const std::vector<GameCode>& unfinished, const Refuse& refuse,
              const Done& done);
  void welcome(const Greeting& greeting, const std::string& token, const StoredPlayer& stored, Moment now);

  Services with_;
  AddressRate newcomers_;
  AddressRate enrolments_;
  /// By player, for those who rename themselves in `hello`, before they have a session to count against.
  AddressRate renames_;
};

}  // namespace othello::runtime
