#pragma once

#include <memory>
#include <set>
#include <vector>

#include "server/services/accounts/account_sync.hpp"

namespace othello::runtime {

/// Reads from the store what a node may have missed while word between nodes was lost or rooms changed hands:
/// the games with deadlines in its shards, and the games and ratings of its players.
class Resync {
 public:
  struct Services {
    GameReader& games;
    PlayerReader& players;
    OutageMonitor& watchdog;
    Sessions& sessions;
    const Shards& shards;
    GameHost& rooms;
    AccountSync& account_sync;
  };

  explicit Resync(const Services& services) : with_(services) {}

  void start() { needs_games_ = needs_players_ = true; }
  void tick(Instant now);

 private:
  void read_games();
  void read_next_player();
  void take_in(const StoredPlayer& stored, const std::set<GameCode>& known_before);
  void announce(const std::vector<GameCode>& codes, PlayerId player);
  void try_again(Instant now);

  Services with_;
  bool needs_games_ = false;
  bool needs_players_ = false;
  Instant not_before_;
  /// Shared with receipts, which may outlive this.
  std::shared_ptr<bool> has_failed_ = std::make_shared<bool>();
  std::vector<PlayerId> unread_;
  int reads_ = 0;
};

}  // namespace othello::runtime
