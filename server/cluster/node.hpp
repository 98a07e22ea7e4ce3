#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/cluster/node_requests.hpp"
#include "server/cluster/notice_relay.hpp"
#include "server/cluster/remote_sessions.hpp"
#include "server/cluster/shard_leases.hpp"

namespace othello::cluster {

/// One server of a cluster. docs/cluster.md has the whole picture.
///
/// It must outlive its runtime. The bus, the table and `post` must not call back once either is destroyed.
class ClusterNode final : public runtime::Node, Links::Listener, ShardLeases::Listener {
 public:
  ClusterNode(NodeId self, const ports::Time& time, Bus& bus, LeaseTable& table, Post post);

  void attach(runtime::Gateway& gateway) override;
  ShardSet shards_at_start() const override { return {}; }
  Millis account_poll_interval() const override { return Millis(250); }
  std::optional<Instant> keep_watch(Moment now) override;
  bool is_serving() const override;
  void tick(Moment now) override;
  bool is_ready(Instant now) const override;
  bool leave(Moment now) override;

  bool forward(const protocol::Request& request, runtime::Runs runs, const core::Caller& caller) override {
    return with_->forwarder.forward(request, runs, caller);
  }
  void on_welcome(const std::shared_ptr<core::Session>& session) override {
    with_->forwarder.on_welcome(session);
  }
  void on_changed(const core::OnlinePlayer& player) override { with_->forwarder.on_changed(player); }
  void on_close(const core::Session& session) override { with_->forwarder.on_close(session); }
  void spread(const core::GameNotice& notice) override { with_->notices.spread(notice, time_.now().instant); }
  void spread_rating(const protocol::Player& player) override { with_->notices.spread_rating(player); }

  void pass_on(protocol::GameCode game, const std::optional<core::Adjudication>& ruling) override;
  void look(protocol::GameCode game, core::Done<core::GameSnapshot> done, Moment now) override {
    with_->requests.look(game, done, now.instant);
  }
  void look(protocol::TournamentCode code, core::Done<core::TournamentSnapshot> done, Moment now) override {
    with_->requests.look(code, done, now.instant);
  }
  void redeem(const std::string& transfer, core::Done<accounts::Credential> done, Moment now) override {
    with_->requests.redeem(transfer, done, now.instant);
  }
  void find_online(const std::vector<protocol::PlayerId>& players,
                   core::Done<std::set<protocol::PlayerId>> done, Moment now) override {
    with_->requests.find_online(players, done, now.instant);
  }

 private:
  /// The parts that cannot be made before the runtime is.
  struct Attached {
    Attached(runtime::Gateway& runtime, ClusterNode& node);

    runtime::Gateway& gateway;
    ShardLeases leases;
    Forwarder forwarder;
    RemoteSessions remote_sessions;
    NodeRequests requests;
    NoticeRelay notices;
  };

  void on_link_up(NodeId node) override;
  void on_link_broken(NodeId node, Instant since, Moment now) override;
  void on_messages(NodeId node, std::vector<NodeMessage> messages, Moment now) override;
  void on_room(NodeId node, Moment now) override { with_->forwarder.on_room(node, now); }
  void on_nodes(const std::vector<NodeId>& nodes) override { links_.set_nodes(nodes); }
  void on_shards() override;
  void on_vacated() override { links_.send_to_all(Vacated{}); }

  void on_message(NodeId node, const Serving& message, Moment now);
  void on_message(NodeId node, const Vacated& message, Moment now);
  void on_message(NodeId node, const Unsure& message, Moment now);
  void on_message(NodeId node, const Leaving& message, Moment now);
  void on_message(NodeId node, const Congested& message, Moment now);
  void on_message(NodeId node, const LobbyPart& message, Moment now);
  void on_message(NodeId node, const RoomCommand& message, Moment now);

  runtime::Gateway& gateway() const { return with_->gateway; }

  void set_served(NodeId node, ShardSet shards);

  const ports::Time& time_;
  Bus& bus_;
  LeaseTable& table_;
  Post post_;
  Links links_;
  ShardMap shard_map_;
  std::unique_ptr<Attached> with_;
  ports::Payload lobby_;
  Instant next_lobby_;
};

}  // namespace othello::cluster
