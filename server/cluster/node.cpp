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
concept Takes = requires(Part& part, Kind& memo) { part.on_memo(NodeId(), memo, Moment{}); };

}  // namespace

Node::Node(NodeId self, const runtime::Time& time, Bus& bus, LeaseTable& table, Post post)
    : bus_(bus),
      table_(table),
      post_(std::move(post)),
      links_(self, time, bus, post_, *this),
      routes_(self) {}

void Node::attach(const runtime::Gateway& gateway) {
  with_ = std::make_unique<Attached>(Attached{gateway,
                                              {links_.self(), table_, gateway, *this},
                                              {gateway, links_, routes_},
                                              {gateway, links_, routes_},
                                              {gateway, links_, routes_, post_}});
  bus_.listen([this](std::string_view frame) { links_.receive(frame, parts().watchdog.now()); });
}

bool Node::is_reachable(Instant now) const {
  const auto heard = links_.bus_heard();
  return heard && now - *heard <= Link::deadline;
}

bool Node::is_ready(Instant now) const {
  return is_reachable(now) && with_->tenancy.is_certain(now);
}

std::optional<Instant> Node::keep_watch(Moment now) {
  if (!with_) return std::nullopt;
  // Renewals have a connection of their own, and may work while commits do not.
  const bool can_store =
      now.instant - parts().watchdog.failed_since().value_or(now.instant) < LeaseTable::term;
  with_->tenancy.enforce(can_store && is_reachable(now.instant), now);
  if (parts().shards.held().none()) return std::nullopt;
  const Instant since = std::min(links_.bus_heard().value_or(now.instant),
                                 with_->tenancy.renewed().value_or(now.instant) + Tenancy::renewal_interval);
  return now.instant - since > Link::longest_silence ? std::optional(since) : std::nullopt;
}

void Node::tick(Moment now) {
  with_->tenancy.tick(now);
  links_.tick(now);
  with_->visitors.tick(now);
  with_->forwarder.tick(now);
  with_->inquiries.tick(now);
  if (now.instant < next_lobby_) return;
  next_lobby_ = now.instant + runtime::LobbyFeed::interval;
  const runtime::Payload& own = parts().lobby.own_part();
  if (std::exchange(lobby_, own) != own) links_.send_to_all(LobbyPart{*own});
}

bool Node::leave(Moment now) {
  if (!with_->tenancy.is_leaving()) {
    links_.send_to_all(Leaving{});
    with_->tenancy.leave(now);
  }
  with_->tenancy.tick(now);
  links_.tick(now);
  return with_->tenancy.has_left();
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
  const auto node = routes_.to(Topic::of(game));
  if (const auto* wanted = std::get_if<runtime::Look>(&command)) {
    with_->inquiries.look(game, wanted->done, now.instant);
  } else if (node && (ruling != nullptr || std::holds_alternative<runtime::Wake>(command))) {
    links_.send(*node,
                ruling != nullptr ? Errand{game, true, ruling->result, ruling->spares_begun} : Errand{game});
  }
}

void Node::look(protocol::TournamentCode code, runtime::Answer<runtime::TournamentSnapshot> answer,
                Moment now) {
  with_->inquiries.look(code, answer, now.instant);
}

void Node::redeem(const std::string& transfer, runtime::Answer<accounts::Credential> answer, Moment now) {
  with_->inquiries.redeem(transfer, answer, now.instant);
}

void Node::find_online(const std::vector<protocol::PlayerId>& players,
                       runtime::Answer<std::set<protocol::PlayerId>> answer, Moment now) {
  with_->inquiries.find_online(players, answer, now.instant);
}

void Node::spread(const runtime::GameNotice& notice) {
  links_.send_to_all(notice);
}

void Node::spread_rating(const protocol::Player& player) {
  links_.send_to_all(Rated{protocol::write(protocol::Account{player})});
}

void Node::set_served(NodeId node, ShardSet shards) {
  const ShardSet changed = routes_.set_served(node, shards);
  if (changed.none()) return;
  with_->forwarder.on_rerouted(changed);
  parts().catch_up.start();
}

void Node::on_shards() {
  const ShardSet held = parts().shards.held();
  routes_.set_open(parts().shards.open());
  set_served(links_.self(), held);
  links_.send_to_all(Serving{held.to_ullong()});
}

void Node::on_link_up(NodeId node) {
  spdlog::info("in touch with node {}; other nodes in touch: {}", node.text(), links_.count_up());
  links_.send(node, Serving{parts().shards.held().to_ullong()});
  if (lobby_) links_.send(node, LobbyPart{*lobby_});
  with_->tenancy.renew_soon();
  parts().catch_up.start();
}

void Node::on_link_broken(NodeId node, Instant since, Moment now) {
  spdlog::info("out of touch with node {}", node.text());
  with_->visitors.on_link_broken(node, since, now);
  with_->forwarder.on_link_broken(node);
  with_->inquiries.on_link_broken(node);
  parts().lobby.set_part(node.value(), std::nullopt);
  set_served(node, {});
  parts().catch_up.start();
}

void Node::on_memos(NodeId node, std::vector<Memo> memos, Moment now) {
  for (Memo& memo : memos) {
    std::visit(
        [&]<class Kind>(Kind& body) {
          if constexpr (Takes<Forwarder, Kind>) {
            with_->forwarder.on_memo(node, body, now);
          } else if constexpr (Takes<Visitors, Kind>) {
            with_->visitors.on_memo(node, body, now);
          } else if constexpr (Takes<Inquiries, Kind>) {
            with_->inquiries.on_memo(node, body, now);
          } else {
            on_memo(node, body, now);
          }
        },
        memo);
  }
}

void Node::on_memo(NodeId node, const Serving& memo, Moment /*now*/) {
  set_served(node, memo.shards);
}

void Node::on_memo(NodeId /*node*/, const Vacated& /*memo*/, Moment /*now*/) {
  with_->tenancy.renew_soon();
}

void Node::on_memo(NodeId node, const Leaving& /*memo*/, Moment now) {
  with_->visitors.on_link_broken(node, now.instant, now);
  parts().lobby.set_part(node.value(), std::nullopt);
}

void Node::on_memo(NodeId /*node*/, const runtime::GameNotice& memo, Moment /*now*/) {
  parts().herald.hear(memo);
}

void Node::on_memo(NodeId /*node*/, const Rated& memo, Moment /*now*/) {
  parts().herald.hear_rating(message_in<protocol::Account>(memo.account).player);
}

void Node::on_memo(NodeId node, const LobbyPart& memo, Moment /*now*/) {
  parts().lobby.set_part(node.value(), message_in<protocol::Lobby>(memo.lobby));
}

void Node::on_memo(NodeId /*node*/, const Errand& memo, Moment now) {
  if (!parts().shards.has(Topic::of(memo.game))) return;
  parts().rooms.submit(
      memo.game,
      {memo.adjudicates ? runtime::Command(runtime::Adjudicate{memo.result, memo.spares_begun})
                        : runtime::Wake{},
       {.arrival = now}},
      now);
}

}  // namespace othello::cluster
