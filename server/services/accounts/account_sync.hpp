#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "server/model/accounts/transfers.hpp"
#include "server/services/accounts/departures.hpp"
#include "server/services/accounts/membership.hpp"

namespace othello::services {

/// Changes accounts, keeps open connections in step with them, and ends those that are no longer admitted.
class AccountSync final : public Service {
 public:
  /// Runs inside a commit, on the store's thread.
  using Amendment = std::function<Outcome<Changed>(Tables&)>;

  AccountSync(Core& core, Departures& departures) : Service(core), departures_(departures) {}

  /// The changed accounts show on open connections before `done`. Those that they sign out are closed right
  /// after it, so it can still answer one of them.
  void write(Requester requester, Amendment work, Moment now, Done<Changed> done);

  /// For accounts that another process has just stored.
  void apply(const Changed& changed, Moment now);
  /// For an account that has just been read.
  void refresh(const Account& account, Moment now) const;
  void set_closed(bool closed, Moment now);

  /// Counts changes of accounts and of access.
  std::uint64_t changes() const { return changes_; }
  /// Whether the player's account may have changed since that count, and so be newer than a read begun then.
  bool has_changed(PlayerId player, std::uint64_t since) const {
    return changed_at_[player.value() % changed_at_.size()] > since;
  }

  accounts::Dice dice() const {
    return [&random = core_.random] { return random.next(); };
  }

  // Transfer codes, which only the node with the presence shard has. Their player is told when one ends.
  std::string issue_transfer(const accounts::Credential& issuer, Instant now);
  Outcome<accounts::Credential> redeem_transfer(std::string_view code, Instant now);
  void revoke_transfer(PlayerId player);

 private:
  void tick(Moment now) override;
  void on_shards_lost(ShardSet shards, Moment now) override;

  void show(const Changed& changed);
  void update(OnlinePlayer& player, const protocol::Player& profile,
              const protocol::Standing& standing) const;
  void expel_unadmitted(const Changed& changed, Moment now) const;
  void expel(OnlinePlayer& player, const std::function<Objection(const Session&)>& reason, Moment now) const;

  void tell_of_transfer(PlayerId player, bool is_used) const;

  Departures& departures_;
  accounts::Transfers transfers_;
  std::uint64_t changes_ = 0;
  /// Several players share each of these, which costs only a needless read now and then.
  std::array<std::uint64_t, 4096> changed_at_{};
  Instant next_tidy_;
};

}  // namespace othello::services
