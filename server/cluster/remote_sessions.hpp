#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>

#include "server/cluster/links.hpp"
#include "server/cluster/shard_map.hpp"
#include "server/runtime/gateway.hpp"

namespace othello::cluster {

/// Stands in for other nodes' connections: their requests go to the runtime, and what it sends them goes
/// back.
class RemoteSessions {
 public:
  RemoteSessions(runtime::Gateway& gateway, Links& links, const ShardMap& shard_map)
      : gateway_(gateway), links_(links), shard_map_(shard_map) {}

  void on_message(NodeId node, const Introduce& message, Moment now);
  void on_message(NodeId node, const Depart& message, Moment now);
  void on_message(NodeId node, const Forward& message, Moment now);
  void on_link_broken(NodeId node, Instant since, Moment now);
  /// Stops the clocks of players whose nodes are silent.
  void tick(Moment now);

  /// Adds the other nodes on which the player has a connection that is known here.
  void add_homes(protocol::PlayerId player, std::set<NodeId>& nodes) const;

 private:
  struct RemoteSession final : ports::Peer {
    RemoteSession(Links& all, NodeId home, std::uint64_t number_there)
        : links(all), node(home), number(number_there) {}

    void send(ports::Payload payload, ports::Urgency urgency) override {
      if (!is_cut_off) links.deliver(node, payload, number, urgency);
    }
    /// Only the connection's own node can close it.
    void expel() override {}
    Millis lag() const override { return round_trip; }
    Instant heard() const override { return links.heard(node); }
    void on_following(Topic topic, bool follows) override { tell(Following{number, topic, follows}); }
    void on_seek(const protocol::Seek* seek) override {
      tell(Sought{number, seek != nullptr ? protocol::write(protocol::ClientMessage{*seek}) : ""});
    }
    void set_fallback(std::uint64_t key, const ports::Payload& payload) override {
      tell(Fallback{number, key, payload ? *payload : ""});
    }
    void tell(const NodeMessage& message) const {
      if (!is_cut_off) links.send(node, message);
    }

    Links& links;
    NodeId node;
    std::uint64_t number;
    Millis round_trip{};
    bool is_cut_off = false;
    std::shared_ptr<core::Session> session;
  };
  /// The remote sessions of one node, by that node's session numbers. They are all dismissed when its link
  /// breaks.
  using NodeSessions = std::map<std::uint64_t, RemoteSession>;

  runtime::Gateway& gateway_;
  Links& links_;
  const ShardMap& shard_map_;
  std::map<NodeId, std::shared_ptr<NodeSessions>> by_node_;
  std::set<NodeId> silent_;
};

}  // namespace othello::cluster
