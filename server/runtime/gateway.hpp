#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "server/runtime/router.hpp"
#include "server/services/games/resync.hpp"

namespace othello::runtime {

/// The runtime as its cluster sees it: the other half of `Cluster`.
///
/// A connection on another node appears here as a remote: a session like any other, whose requests have been
/// checked already. So rooms, tournaments and the hall need not know where their followers are.
class Gateway {
 public:
  struct Parts {
    const Limits& limits;
    OutageMonitor& watchdog;
    Shards& shards;
    Sessions& sessions;
    Router& router;
    GameHost& rooms;
    TournamentHost& tournaments;
    QuickPairing& quick_pairing;
    Challenges& challenges;
    AccountSync& account_sync;
    LobbyFeed& lobby;
    const GameNotifier& notifier;
    Resync& resync;
    std::function<void(Session&, Moment, std::optional<Instant> lost_since)> dismiss;
  };

  explicit Gateway(Parts parts) : parts_(std::move(parts)) {}

  const Parts& parts() const { return parts_; }

  /// `peer` must live until the remote is dismissed.
  std::shared_ptr<Session> admit(Peer& peer, const protocol::AccountNews& account, const std::string& digest,
                                 const std::vector<GameCode>& unfinished) const;
  /// Takes a remote's changed account.
  static void update(const Session& remote, const protocol::AccountNews& account);
  /// Dismisses a remote whose node has not been heard since then, and drops their waiting requests.
  void cut_off(Session& remote, Instant since, Moment now) const;
  /// The topic's shard must be held.
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, std::shared_ptr<Receipt> receipt,
              Moment now) const;

  void take_up(Lease lease) const;
  void give_up(ShardSet shards, Moment now) const;
  bool is_busy_in(ShardSet shards) const {
    return parts_.rooms.is_busy_in(shards) || parts_.tournaments.is_busy_in(shards);
  }

 private:
  Parts parts_;
};

}  // namespace othello::runtime
