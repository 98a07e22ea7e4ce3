#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/runtime/router.hpp"

namespace othello::runtime {

/// The runtime as its node sees it: the other half of `Node`.
///
/// A connection on another node appears here as a remote session: a session like any other, whose requests
/// have been checked already. So the services need not know where their followers are.
class Gateway {
 public:
  Gateway(Core& core, Services& services, Router& router)
      : core_(core), services_(services), router_(router) {}

  /// Call it first on each way in: see `OutageMonitor::check`.
  Moment enter() { return core_.monitor.check(); }
  const Limits& limits() const { return core_.limits; }
  const Shards& shards() const { return core_.shards; }
  std::optional<Instant> store_failed_since() const { return core_.monitor.store_failed_since(); }

  /// See `OutageMonitor::on_backlog`.
  void on_backlog(Instant since) { core_.monitor.on_backlog(since); }
  const OnlinePlayer* find(PlayerId player) const { return core_.sessions.find(player); }

  // Remote sessions.
  /// `peer` must live until the session is dismissed.
  std::shared_ptr<Session> admit(Peer& peer, const std::string& address, const protocol::AccountNews& account,
                                 const std::string& digest, const std::vector<GameCode>& unfinished);
  static void update(const Session& remote, const protocol::AccountNews& account,
                     const std::vector<GameCode>& unfinished);
  /// With `lost_since`, its node has not been heard since then, and its waiting requests are dropped.
  void dismiss(Session& remote, Moment now, std::optional<Instant> lost_since = {});
  /// Stops its clocks, since its node has been silent since then, or without that lets them run again.
  void set_lapsed(Session& remote, std::optional<Instant> since, Moment now);

  // Any session, for a topic whose shard is held.
  void dispatch(const protocol::Request& request, const Caller& caller, Moment now) {
    router_.dispatch(request, caller, now);
  }
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, std::shared_ptr<Receipt> receipt,
              Moment now);

  // Shards.
  void take_up(Lease lease);
  /// They take no new rooms.
  void close(ShardSet shards) { core_.shards.close(shards); }
  bool is_busy_in(ShardSet shards) const;
  void give_up(ShardSet shards, Moment now);
  /// Messages between nodes may have been lost.
  void resync() { core_.tell_all(&Service::resync); }

  // This node's end of what others do through `Cluster`.
  void hear(const GameNotice& notice) const;
  void hear_rating(const protocol::Player& rated) const;
  void carry_out(GameCode game, const std::optional<Adjudication>& ruling, Moment now);
  void look(GameCode game, Done<GameSnapshot> done, Moment now);
  void look(TournamentCode code, Done<TournamentSnapshot> done, Moment now);
  Outcome<accounts::Credential> redeem(const std::string& transfer, Instant now);
  std::set<PlayerId> online_among(const std::vector<PlayerId>& players) const {
    return core_.sessions.online_among(players);
  }

  /// The lobby of this node's games alone. It is the same pointer for as long as that stays the same.
  const Payload& own_lobby();
  /// Takes that of another node, or forgets it.
  void set_lobby_of(std::uint64_t node, std::optional<protocol::Lobby> lobby);

 private:
  Core& core_;
  Services& services_;
  Router& router_;
};

}  // namespace othello::runtime
