#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "server/ports/notifier.hpp"
#include "server/runtime/gateway.hpp"

namespace othello::runtime {

/// The whole server but for sockets and disks. It runs on one thread, and has no locks.
///
/// The ports must drop their pending callbacks, or never run them, once it is destroyed.
class Runtime {
 public:
  /// How often `tick` is to be called: the most that a flag falls late.
  static constexpr Millis tick_interval{50};

  struct Config {
    Limits limits;
    protocol::Site site;
    accounts::SiteKey key{};
    /// For games with a balanced opening; empty for the engine's own.
    std::vector<Game> openings;
    accounts::HashCost hash_cost;
  };
  struct Ports {
    const Time& time;
    Random& random;
    Post post;
    Store& store;
    Node& node;
    SearchWorkers& searching;
    /// Each kind of slow work has threads of its own, so that a flood of one delays no other.
    Workers& hashing;
    Workers& pairing;
    Workers& importing;
    Notifier& notifier;
  };

  /// Loads the games that have deadlines. Throws if the store cannot be read.
  Runtime(const Config& config, const Ports& ports);
  Runtime(const Runtime&) = delete;
  Runtime& operator=(const Runtime&) = delete;
  ~Runtime();

  /// `peer` must live until `close`.
  std::shared_ptr<Session> open(Peer& peer, Origin origin) {
    return core_.sessions.open(peer, std::move(origin));
  }
  /// Returns false if the player is over their request rate, and had best be read more slowly.
  bool receive(const std::shared_ptr<Session>& session, std::string_view text);
  bool receive_binary(const std::shared_ptr<Session>& session);
  void close(Session& session) { core_.dismiss(session, enter()); }
  /// Runs `work` on the event loop when it is that session's turn.
  void in_turn(const Session& session, std::function<void(Moment)> work) {
    core_.loop.run(session.client, std::move(work));
  }
  void tick();

  /// For HTTP, which calls the services itself: call `enter` first. See `OutageMonitor::check`.
  Moment enter() { return core_.monitor.check(); }
  /// See `OutageMonitor::on_backlog`.
  void on_backlog(Instant since) { core_.monitor.on_backlog(since); }
  Services& services() { return *services_; }

  /// Whether moves can be stored.
  bool is_ready();
  /// For stopping: call it until it returns true. No commit is then in flight, and all shards are handed
  /// over.
  bool wind_down() { return node_.leave(enter()) && core_.commits.is_idle(); }

  const Limits& limits() const { return core_.limits; }
  const protocol::Site& site() const { return core_.site; }
  Statistics& statistics() { return core_.statistics; }
  std::size_t games_in_memory() const;
  std::size_t shards_held() const { return core_.shards.held().count(); }
  std::size_t searches_waiting() const { return core_.searches.waiting(); }
  std::size_t players_online() const { return core_.sessions.players_online(); }

 private:
  Node& node_;
  Core core_;
  std::unique_ptr<Services> services_;
  Router router_{core_, *services_, node_};
  Gateway gateway_{core_, *services_, router_};
};

}  // namespace othello::runtime
