#include "server/cluster/node.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <spdlog/spdlog.h>

namespace othello::cluster {

namespace {

constexpr Millis lobby_interval{500};

template <class Part, class Kind>
concept Takes = requires(Part& part, Kind& message) { part.on_message(NodeId(), message, Moment{}); };

}  // namespace

ClusterNode::ClusterNode(NodeId self, const ports::Time& time, Bus& bus, LeaseTable& table, Post post)
    : time_(time),
      bus_(bus),
      table_(table),
      post_(std::move(post)),
      links_(self, time, bus, post_, *this),
      shard_map_(self) {}

ClusterNode::Attached::Attached(runtime::Gateway& runtime, ClusterNode& node)
    : gateway(runtime),
      leases(node.links_.self(), node.table_, gateway, node),
      forwarder(gateway, node.links_, node.shard_map_),
      remote_sessions(gateway, node.links_, node.shard_map_),
      requests(gateway, node.links_, node.shard_map_, node.post_),
      notices(gateway, node.links_, node.shard_map_, remote_sessions, forwarder) {}

void ClusterNode::attach(runtime::Gateway& gateway) {
  with_ = std::make_unique<Attached>(gateway, *this);
  bus_.listen([this](std::string_view frame) { links_.receive(frame, with_->gateway.enter()); });
}

bool ClusterNode::is_ready(Instant now) const {
  return links_.has_bus() && with_->leases.is_certain(now);
}

bool ClusterNode::is_serving() const {
  return with_ && with_->gateway.shards().held().any();
}

std::optional<Instant> ClusterNode::keep_watch(Moment now) {
  if (!with_) return std::nullopt;
  // Renewals have a connection of their own, and may work while commits do not.
  const bool can_store =
      now.instant - gateway().store_failed_since().value_or(now.instant) < LeaseTable::term;
  with_->leases.enforce(can_store && links_.has_bus(), now);
  if (gateway().shards().held().none()) return std::nullopt;
  const Instant since =
      std::min(links_.bus_heard().value_or(now.instant),
               with_->leases.renewed().value_or(now.instant) + ShardLeases::renewal_interval);
  if (now.instant - since <= Link::longest_silence && !with_->leases.is_failing()) return std::nullopt;
  return std::min(since, now.instant);
}

void ClusterNode::tick(Moment now) {
  with_->leases.set_silent(links_.silent(now.instant));
  with_->leases.tick(now);
  links_.tick(now);
  with_->remote_sessions.tick(now);
  with_->forwarder.tick(now);
  with_->requests.tick(now);
  with_->notices.tick(now);
  if (now.instant < next_lobby_) return;
  next_lobby_ = now.instant + lobby_interval;
  const ports::Payload& own = gateway().own_lobby();
  if (std::exchange(lobby_, own) != own) links_.send_to_all(LobbyPart{*own});
}

bool ClusterNode::leave(Moment now) {
  if (!with_->leases.is_leaving()) {
    links_.send_to_all(Leaving{});
    with_->leases.leave(now);
  }
  with_->leases.tick(now);
  links_.tick(now);
  return with_->leases.has_left();
}

void ClusterNode::pass_on(protocol::GameCode game, const std::optional<core::Adjudication>& ruling) {
  if (const auto node = shard_map_.to(Topic::of(game))) links_.send(*node, RoomCommand{game, ruling});
}

void ClusterNode::set_served(NodeId node, ShardSet shards) {
  const ShardSet changed = shard_map_.set_served(node, shards);
  if (changed.none()) return;
  with_->forwarder.on_rerouted(changed);
  gateway().resync();
}

void ClusterNode::on_shards() {
  const ShardSet held = gateway().shards().held();
  shard_map_.set_open(gateway().shards().open());
  set_served(links_.self(), held);
  links_.send_to_all(Serving{held.to_ullong()});
}

void ClusterNode::on_link_up(NodeId node) {
  spdlog::info("in touch with node {}; other nodes in touch: {}", node.text(), links_.count_up());
  links_.send(node, Serving{gateway().shards().held().to_ullong()});
  if (lobby_) links_.send(node, LobbyPart{*lobby_});
  with_->leases.renew_soon();
  gateway().resync();
}

void ClusterNode::on_link_broken(NodeId node, Instant since, Moment now) {
  spdlog::info("out of touch with node {}", node.text());
  with_->remote_sessions.on_link_broken(node, since, now);
  with_->forwarder.on_link_broken(node);
  with_->requests.on_link_broken(node);
  gateway().set_lobby_of(node.value(), std::nullopt);
  set_served(node, {});
  gateway().resync();
  links_.send_to_all(Unsure{});
}

void ClusterNode::on_messages(NodeId node, std::vector<NodeMessage> messages, Moment now) {
  for (NodeMessage& message : messages) {
    std::visit(
        [&]<class Kind>(Kind& body) {
          if constexpr (std::is_same_v<Kind, Introduce>) with_->notices.catch_up(node, body);
          if constexpr (Takes<NoticeRelay, Kind>) {
            with_->notices.on_message(node, body, now);
          } else if constexpr (Takes<Forwarder, Kind>) {
            with_->forwarder.on_message(node, body, now);
          } else if constexpr (Takes<RemoteSessions, Kind>) {
            with_->remote_sessions.on_message(node, body, now);
          } else if constexpr (Takes<NodeRequests, Kind>) {
            with_->requests.on_message(node, body, now);
          } else {
            on_message(node, body, now);
          }
        },
        message);
  }
}

void ClusterNode::on_message(NodeId node, const Serving& message, Moment /*now*/) {
  set_served(node, message.shards);
}

void ClusterNode::on_message(NodeId /*node*/, const Vacated& /*message*/, Moment /*now*/) {
  with_->leases.renew_soon();
}

void ClusterNode::on_message(NodeId node, const Leaving& /*message*/, Moment now) {
  with_->remote_sessions.on_link_broken(node, now.instant, now);
  gateway().set_lobby_of(node.value(), std::nullopt);
}

void ClusterNode::on_message(NodeId /*node*/, const Unsure& /*message*/, Moment /*now*/) {
  gateway().resync();
}

void ClusterNode::on_message(NodeId /*node*/, const Congested& message, Moment now) {
  gateway().on_backlog(now.instant - message.waited);
}

void ClusterNode::on_message(NodeId node, const LobbyPart& message, Moment /*now*/) {
  gateway().set_lobby_of(node.value(), message_in<protocol::Lobby>(message.lobby));
}

void ClusterNode::on_message(NodeId /*node*/, const RoomCommand& message, Moment now) {
  gateway().carry_out(message.game, message.ruling, now);
}

}  // namespace othello::cluster
