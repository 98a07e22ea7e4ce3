#include "server/cluster/node.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <spdlog/spdlog.h>

namespace othello::cluster {

namespace {

template <class Part, class Kind>
concept Takes = requires(Part& part, Kind& message) { part.on_message(NodeId(), message, Moment{}); };

}  // namespace

Node::Node(NodeId self, const runtime::Time& time, Bus& bus, LeaseTable& table, Post post)
    : bus_(bus),
      table_(table),
      post_(std::move(post)),
      links_(self, time, bus, post_, *this),
      shard_map_(self) {}

void Node::attach(const runtime::Gateway& gateway) {
  with_ = std::make_unique<Attached>(Attached{gateway,
                                              {links_.self(), table_, gateway, *this},
                                              {gateway, links_, shard_map_},
                                              {gateway, links_, shard_map_},
                                              {gateway, links_, shard_map_, post_}});
  bus_.listen([this](std::string_view frame) { links_.receive(frame, parts().watchdog.now()); });
}

bool Node::is_reachable(Instant now) const {
  const auto heard = links_.bus_heard();
  return heard && now - *heard <= Link::deadline;
}

bool Node::is_ready(Instant now) const {
  return is_reachable(now) && with_->leases.is_certain(now);
}

std::optional<Instant> Node::keep_watch(Moment now) {
  if (!with_) return std::nullopt;
  // Renewals have a connection of their own, and may work while commits do not.
  const bool can_store =
      now.instant - parts().watchdog.failed_since().value_or(now.instant) < LeaseTable::term;
  with_->leases.enforce(can_store && is_reachable(now.instant), now);
  if (parts().shards.held().none()) return std::nullopt;
  const Instant since =
      std::min(links_.bus_heard().value_or(now.instant),
               with_->leases.renewed().value_or(now.instant) + ShardLeases::renewal_interval);
  return now.instant - since > Link::longest_silence ? std::optional(since) : std::nullopt;
}

void Node::tick(Moment now) {
  with_->leases.tick(now);
  links_.tick(now);
  with_->remote_sessions.tick(now);
  with_->forwarder.tick(now);
  with_->requests.tick(now);
  if (now.instant < next_lobby_) return;
  next_lobby_ = now.instant + runtime::LobbyFeed::interval;
  const runtime::Payload& own = parts().lobby.own_part();
  if (std::exchange(lobby_, own) != own) links_.send_to_all(LobbyPart{*own});
}

bool Node::leave(Moment now) {
  if (!with_->leases.is_leaving()) {
    links_.send_to_all(Leaving{});
    with_->leases.leave(now);
  }
  with_->leases.tick(now);
  links_.tick(now);
  return with_->leases.has_left();
}

bool Node::forward(const protocol::Request& request, const runtime::Caller& caller) {
  return with_->forwarder.forward(request, caller);
}

void Node::on_welcome(const std::shared_ptr<runtime::Session>& session) {
  with_->forwarder.on_welcome(session);
}

void Node::on_changed(const runtime::OnlinePlayer& player) {
  with_->forwarder.on_changed(player);
}

void Node::on_close(const runtime::Session& session) {
  with_->forwarder.on_close(session);
}

void Node::pass_on(protocol::GameCode game, const runtime::Command& command, Moment now) {
  const auto* ruling = std::get_if<runtime::Adjudicate>(&command);
  const auto node = shard_map_.to(Topic::of(game));
  if (const auto* wanted = std::get_if<runtime::Look>(&command)) {
    with_->requests.look(game, wanted->done, now.instant);
  } else if (node && (ruling != nullptr || std::holds_alternative<runtime::Wake>(command))) {
    links_.send(*node, ruling != nullptr ? RoomCommand{game, true, ruling->result, ruling->spares_begun}
                                         : RoomCommand{game});
  }
}

void Node::look(protocol::TournamentCode code, runtime::Answer<runtime::TournamentSnapshot> answer,
                Moment now) {
  with_->requests.look(code, answer, now.instant);
}

void Node::redeem(const std::string& transfer, runtime::Answer<accounts::Credential> answer, Moment now) {
  with_->requests.redeem(transfer, answer, now.instant);
}

void Node::find_online(const std::vector<protocol::PlayerId>& players,
                       runtime::Answer<std::set<protocol::PlayerId>> answer, Moment now) {
  with_->requests.find_online(players, answer, now.instant);
}

void Node::spread(const runtime::GameNotice& notice) {
  links_.send_to_all(notice);
}

void Node::spread_rating(const protocol::Player& player) {
  links_.send_to_all(Rated{protocol::write(protocol::AccountNews{player})});
}

void Node::set_served(NodeId node, ShardSet shards) {
  const ShardSet changed = shard_map_.set_served(node, shards);
  if (changed.none()) return;
  with_->forwarder.on_rerouted(changed);
  parts().resync.start();
}

void Node::on_shards() {
  const ShardSet held = parts().shards.held();
  shard_map_.set_open(parts().shards.open());
  set_served(links_.self(), held);
  links_.send_to_all(Serving{held.to_ullong()});
}

void Node::on_link_up(NodeId node) {
  spdlog::info("in touch with node {}; other nodes in touch: {}", node.text(), links_.count_up());
  links_.send(node, Serving{parts().shards.held().to_ullong()});
  if (lobby_) links_.send(node, LobbyPart{*lobby_});
  with_->leases.renew_soon();
  parts().resync.start();
}

void Node::on_link_broken(NodeId node, Instant since, Moment now) {
  spdlog::info("out of touch with node {}", node.text());
  with_->remote_sessions.on_link_broken(node, since, now);
  with_->forwarder.on_link_broken(node);
  with_->requests.on_link_broken(node);
  parts().lobby.set_part(node.value(), std::nullopt);
  set_served(node, {});
  parts().resync.start();
}

void Node::on_messages(NodeId node, std::vector<NodeMessage> messages, Moment now) {
  for (NodeMessage& message : messages) {
    std::visit(
        [&]<class Kind>(Kind& body) {
          if constexpr (Takes<Forwarder, Kind>) {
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

void Node::on_message(NodeId node, const Serving& message, Moment /*now*/) {
  set_served(node, message.shards);
}

void Node::on_message(NodeId /*node*/, const Vacated& /*message*/, Moment /*now*/) {
  with_->leases.renew_soon();
}

void Node::on_message(NodeId node, const Leaving& /*message*/, Moment now) {
  with_->remote_sessions.on_link_broken(node, now.instant, now);
  parts().lobby.set_part(node.value(), std::nullopt);
}

void Node::on_message(NodeId /*node*/, const runtime::GameNotice& message, Moment /*now*/) {
  parts().notifier.hear(message);
}

void Node::on_message(NodeId /*node*/, const Rated& message, Moment /*now*/) {
  parts().notifier.hear_rating(message_in<protocol::AccountNews>(message.account).player);
}

void Node::on_message(NodeId node, const LobbyPart& message, Moment /*now*/) {
  parts().lobby.set_part(node.value(), message_in<protocol::Lobby>(message.lobby));
}

void Node::on_message(NodeId /*node*/, const RoomCommand& message, Moment now) {
  if (!parts().shards.has(Topic::of(message.game))) return;
  parts().rooms.submit(
      message.game,
      {message.adjudicates ? runtime::Command(runtime::Adjudicate{message.result, message.spares_begun})
                           : runtime::Wake{},
       {.arrival = now}},
      now);
}

}  // namespace othello::cluster
