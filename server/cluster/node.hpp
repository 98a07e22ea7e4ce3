#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/cluster/node_requests.hpp"
#include "server/cluster/remote_sessions.hpp"
#include "server/cluster/shard_leases.hpp"

namespace othello::cluster {

/// One server of a cluster. docs/cluster.md has the whole picture.
///
/// It must outlive its runtime. The bus, the table and `post` must not call back once either is destroyed.
class Node final : public runtime::Cluster, Links::Listener, ShardLeases::Listener {
 public:
  Node(NodeId self, const runtime::Time& time, Bus& bus, LeaseTable& table, Post post);

  /// Call with the runtime's, before its first tick.
  void attach(const runtime::Gateway& gateway);

  std::optional<Instant> keep_watch(Moment now) override;
  void tick(Moment now) override;
  bool is_ready(Instant now) const override;
  bool leave(Moment now) override;

  bool forward(const protocol::Request& request, const runtime::Caller& caller) override;
  void on_welcome(const std::shared_ptr<runtime::Session>& session) override;
  void on_changed(const runtime::OnlinePlayer& player) override;
  void on_close(const runtime::Session& session) override;

  void pass_on(protocol::GameCode game, const runtime::Command& command, Moment now) override;
  void look(protocol::TournamentCode code, runtime::Answer<runtime::TournamentSnapshot> answer,
            Moment now) override;
  void redeem(const std::string& transfer, runtime::Answer<accounts::Credential> answer, Moment now) override;
  void find_online(const std::vector<protocol::PlayerId>& players,
                   runtime::Answer<std::set<protocol::PlayerId>> answer, Moment now) override;
  void spread(const runtime::GameNotice& notice) override;
  void spread_rating(const protocol::Player& player) override;

 private:
  /// What needs the runtime.
  struct Attached {
    const runtime::Gateway& gateway;
    ShardLeases leases;
    Forwarder forwarder;
    RemoteSessions remote_sessions;
    NodeRequests requests;
  };

  void on_link_up(NodeId node) override;
  void on_link_broken(NodeId node, Instant since, Moment now) override;
  void on_messages(NodeId node, std::vector<NodeMessage> messages, Moment now) override;
  void on_nodes(const std::vector<NodeId>& nodes) override { links_.set_nodes(nodes); }
  void on_shards() override;
  void on_vacated() override { links_.send_to_all(Vacated{}); }

  void on_message(NodeId node, const Serving& message, Moment now);
  void on_message(NodeId node, const Vacated& message, Moment now);
  void on_message(NodeId node, const runtime::GameNotice& message, Moment now);
  void on_message(NodeId node, const Leaving& message, Moment now);
  void on_message(NodeId node, const Rated& message, Moment now);
  void on_message(NodeId node, const LobbyPart& message, Moment now);
  void on_message(NodeId node, const RoomCommand& message, Moment now);

  const runtime::Gateway::Parts& parts() const { return with_->gateway.parts(); }
  bool is_reachable(Instant now) const;
  void set_served(NodeId node, ShardSet shards);

  Bus& bus_;
  LeaseTable& table_;
  Post post_;
  Links links_;
  ShardMap shard_map_;
  std::unique_ptr<Attached> with_;
  runtime::Payload lobby_;
  Instant next_lobby_;
};

}  // namespace othello::cluster
