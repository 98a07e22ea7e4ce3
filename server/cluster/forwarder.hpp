#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "server/cluster/links.hpp"
#include "server/cluster/shard_map.hpp"
#include "server/runtime/gateway.hpp"

namespace othello::cluster {

/// How long a request waits for its shard to have an owner, or for that to have room.
inline constexpr Millis longest_wait{2000};

/// Takes the requests of this node's connections to the nodes that have their rooms, and brings back what
/// those send. Each request gets one reply, which is `unavailable` if its link breaks. When a route changes,
/// it has the followers follow again.
class Forwarder {
 public:
  Forwarder(runtime::Gateway& gateway, Links& links, ShardMap& shard_map)
      : gateway_(gateway), links_(links), shard_map_(shard_map) {}

  /// As in `runtime::Node`.
  bool forward(const protocol::Request& request, runtime::Runs runs, const core::Caller& caller);
  void on_welcome(const std::shared_ptr<core::Session>& session);
  void on_changed(const core::OnlinePlayer& player);
  /// Nodes are not told of their games elsewhere, so each gets the account anew with the next request to it.
  void on_news_of(const core::OnlinePlayer& player);
  void on_close(const core::Session& session);

  void on_message(NodeId node, Broadcast& message, Moment now);
  void on_message(NodeId node, const Deliver& message, Moment now);
  void on_message(NodeId node, const Following& message, Moment now);
  void on_message(NodeId node, const Fallback& message, Moment now);
  void on_message(NodeId node, const Sought& message, Moment now);
  void on_message(NodeId node, const Concluded& message, Moment now);
  void on_message(NodeId node, const Bounced& message, Moment now);
  void on_link_broken(NodeId node);
  void on_rerouted(ShardSet shards);
  /// Sends what has waited for room on that link.
  void on_room(NodeId node, Moment now);
  void tick(Moment now);

 private:
  struct LocalSession {
    std::shared_ptr<core::Session> session;
    /// The nodes on which it has a remote session.
    std::set<NodeId> visits;
    /// Those of them that know its player's games and rating as they now are.
    std::set<NodeId> informed;
    std::map<std::uint64_t, ports::Payload> fallbacks;
  };
  struct Pending {
    Topic topic;
    core::Caller caller;
    /// The request; without one, the session only follows the topic again.
    std::optional<protocol::Request> request;
    NodeId node;
  };
  /// A session's number, and what it has to follow again.
  using Rejoins = std::set<std::pair<std::uint64_t, Topic>>;
  /// What waits for one shard.
  struct Backlog {
    Rejoins rejoins;
    std::map<std::uint64_t, Pending> requests;
  };

  LocalSession* local_session(std::uint64_t session);
  void introduce(const core::Session& session, NodeId node);
  void send(std::uint64_t number, Pending pending, NodeId node, Instant now);
  void rejoin(std::uint64_t session, Topic topic, NodeId node, Moment now);
  void clear(Backlog& backlog, NodeId node, Moment now);

  runtime::Gateway& gateway_;
  Links& links_;
  ShardMap& shard_map_;
  std::map<std::uint64_t, LocalSession> locals_;
  std::uint64_t requests_ = 0;
  std::map<std::uint64_t, Pending> sent_;
  std::array<Backlog, ports::shard_count> backlogs_;
  /// Attempts to follow a topic again that were refused, and are repeated shortly. Receipts add to it, and
  /// may outlive this.
  std::shared_ptr<Rejoins> refused_ = std::make_shared<Rejoins>();
  Instant next_retry_;
  /// Where the next pass over the backlogs begins, so that each shard gets its turn at a link's room.
  std::uint64_t first_shard_ = 0;
  ports::Payload message_;
};

}  // namespace othello::cluster
