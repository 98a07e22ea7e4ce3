#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <utility>

#include "server/model/accounts/membership.hpp"
#include "server/model/accounts/transfers.hpp"
#include "server/services/games/game_host.hpp"

namespace othello::runtime {

/// Keeps open connections in step with the stored accounts, and ends those that are no longer admitted.
class AccountSync {
 public:
  struct Services {
    protocol::Site& site;
    Sessions& sessions;
    /// Shows new names or memberships wherever the players take part.
    std::function<void(const tournament::Profiles&, Moment)> show;
    /// Takes a session out of everything, as if its connection had closed.
    std::function<void(Session&, Moment)> dismiss;
    /// Told of a player who is deleted or banned.
    std::function<void(PlayerId)> on_leaver;
    Cluster* neighbours;
  };

  explicit AccountSync(Services services) : with_(std::move(services)) {}

  /// Call with accounts that have just been stored, and then call `expel_unadmitted`.
  void apply(const accounts::Changed& changed, Moment now);
  void expel_unadmitted(const accounts::Changed& changed, Moment now) const;
  /// Both, for an account that has just been read.
  void refresh(const accounts::Account& account, Moment now) const;
  void set_closed(bool closed, Moment now);

  /// Counts changes of accounts and of access.
  std::uint64_t changes() const { return changes_; }
  /// Whether the player's account may have changed since that count, and so be newer than a read begun then.
  bool has_changed(PlayerId player, std::uint64_t since) const {
    return changed_at_[player.value() % changed_at_.size()] > since;
  }
  accounts::Transfers& transfers() { return transfers_; }

 private:
  void update(OnlinePlayer& player, const protocol::Player& profile, const protocol::Standing& standing,
              Moment now) const;
  void expel(OnlinePlayer& player, const std::function<Objection(const Session&)>& reason, Moment now) const;

  Services with_;
  accounts::Transfers transfers_;
  std::uint64_t changes_ = 0;
  /// Players share these, which costs only a needless read now and then.
  std::array<std::uint64_t, 256> changed_at_{};
};

}  // namespace othello::runtime
