#include "server/cluster/node_requests.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <spdlog/spdlog.h>

namespace othello::cluster {

template <class T>
void NodeRequests::ask(NodeRequest request, const core::Done<T>& answer, Instant now) {
  const auto decode = [answer](const Outcome<Texts>& found, Moment then) {
    if (!found) return answer(found.error(), then);
    T value;
    try {
      read_texts(*found, value);
    } catch (const std::exception& failure) {
      spdlog::error("another node's answer cannot be read: {}", failure.what());
      return answer(core::out_of_reach(), then);
    }
    answer(std::move(value), then);
  };
  request.number = ++count_;
  send(asked_.emplace(count_, Asked{std::move(request), decode, now}).first->second);
}

void NodeRequests::look(protocol::GameCode game, const core::Done<core::GameSnapshot>& answer, Instant now) {
  ask({.kind = NodeRequest::Kind::game, .topic = Topic::of(game)}, answer, now);
}

void NodeRequests::look(protocol::TournamentCode code, const core::Done<core::TournamentSnapshot>& answer,
                        Instant now) {
  ask({.kind = NodeRequest::Kind::tournament, .topic = Topic::of(code)}, answer, now);
}

void NodeRequests::redeem(const std::string& transfer, const core::Done<accounts::Credential>& answer,
                          Instant now) {
  ask({.kind = NodeRequest::Kind::transfer, .texts = {transfer}}, answer, now);
}

void NodeRequests::find_online(const std::vector<protocol::PlayerId>& players,
                               const core::Done<std::set<protocol::PlayerId>>& answer, Instant now) {
  ask({.kind = NodeRequest::Kind::online, .texts = texts_of({players.begin(), players.end()})}, answer, now);
}

void NodeRequests::send(Asked& asked) {
  asked.node = shard_map_.to(asked.request.topic);
  if (asked.node == links_.self()) {
    post_([this, request = asked.request] { on_message(links_.self(), request, gateway_.enter()); });
  } else if (asked.node) {
    links_.send(*asked.node, asked.request);
  }
}

void NodeRequests::reply(NodeId node, const NodeReply& message) {
  if (node != links_.self()) {
    links_.send(node, message);
    return;
  }
  post_([this, message] { on_message(links_.self(), message, gateway_.enter()); });
}

template <class T>
core::Done<T> NodeRequests::replier(NodeId node, std::uint64_t number) {
  return [this, node, number](const Outcome<T>& found, Moment /*now*/) {
    if (found) return reply(node, {number, {}, texts_of(*found)});
    reply(node, {number, found.error().code, {protocol::write(protocol::Error::of(found.error()))}});
  };
}

void NodeRequests::on_message(NodeId node, const NodeRequest& message, Moment now) {
  const std::uint64_t number = message.number;
  if (!shard_map_.is_open(message.topic) || message.kind > NodeRequest::Kind::online) {
    replier<accounts::Credential>(node, number)(core::out_of_reach(), now);
  } else if (message.kind == NodeRequest::Kind::game) {
    gateway_.look(protocol::GameCode(message.topic.code), replier<core::GameSnapshot>(node, number), now);
  } else if (message.kind == NodeRequest::Kind::tournament) {
    gateway_.look(protocol::TournamentCode(message.topic.code),
                  replier<core::TournamentSnapshot>(node, number), now);
  } else if (message.kind == NodeRequest::Kind::transfer) {
    replier<accounts::Credential>(node, number)(
        gateway_.redeem(message.texts.empty() ? "" : message.texts.front(), now.instant), now);
  } else {
    std::set<protocol::PlayerId> players;
    read_texts(message.texts, players);
    replier<std::set<protocol::PlayerId>>(node, number)(
        gateway_.online_among({players.begin(), players.end()}), now);
  }
}

void NodeRequests::on_message(NodeId /*node*/, const NodeReply& message, Moment now) {
  const auto found = asked_.find(message.number);
  if (found == asked_.end()) return;
  if (message.refusal == protocol::ErrorCode::unavailable) {
    // The other node has not acted on the request, so it is safe to send it again.
    found->second.node.reset();
    return;
  }
  const auto refusal =
      message.refusal
          ? std::optional(
                message_in<protocol::Error>(message.texts.empty() ? "" : message.texts.front()).refusal())
          : std::nullopt;
  const auto answer = std::move(asked_.extract(found).mapped().answer);
  if (refusal) {
    answer(*refusal, now);
  } else {
    answer(message.texts, now);
  }
}

void NodeRequests::on_link_broken(NodeId node) {
  for (auto& [number, asked] : asked_) {
    if (asked.node == node) asked.node.reset();
  }
}

void NodeRequests::tick(Moment now) {
  std::vector<core::Done<Texts>> expired;
  for (auto entry = asked_.begin(); entry != asked_.end();) {
    Asked& asked = entry->second;
    const bool has_expired = !asked.node && now.instant - asked.since > longest_wait;
    if (has_expired) expired.push_back(std::move(asked.answer));
    if (!has_expired && !asked.node) send(asked);
    entry = has_expired ? asked_.erase(entry) : std::next(entry);
  }
  for (const auto& answer : expired) answer(core::out_of_reach(), now);
}

}  // namespace othello::cluster
