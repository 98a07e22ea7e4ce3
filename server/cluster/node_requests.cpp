#include "server/cluster/node_requests.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

#include <spdlog/spdlog.h>

namespace othello::cluster {

using protocol::Refusal;

template <class T>
void NodeRequests::ask(NodeRequest request, const runtime::Answer<T>& answer, Instant now) {
  const auto decode = [answer](const std::variant<Refusal, Parts>& found) {
    std::variant<Refusal, T> outcome = runtime::out_of_reach();
    if (const auto* refusal = std::get_if<Refusal>(&found)) {
      outcome = *refusal;
    } else {
      try {
        T value;
        read_parts(std::get<Parts>(found), value);
        outcome = std::move(value);
      } catch (const std::exception& failure) {
        spdlog::error("another node's answer cannot be read: {}", failure.what());
      }
    }
    answer(std::move(outcome));
  };
  request.number = ++count_;
  send(asked_.emplace(count_, Asked{std::move(request), decode, now}).first->second);
}

void NodeRequests::look(protocol::GameCode game, const runtime::Answer<runtime::Snapshot>& answer,
                        Instant now) {
  ask({.kind = NodeRequest::Kind::game, .topic = Topic::of(game)}, answer, now);
}

void NodeRequests::look(protocol::TournamentCode code,
                        const runtime::Answer<runtime::TournamentSnapshot>& answer, Instant now) {
  ask({.kind = NodeRequest::Kind::tournament, .topic = Topic::of(code)}, answer, now);
}

void NodeRequests::redeem(const std::string& transfer, const runtime::Answer<accounts::Credential>& answer,
                          Instant now) {
  ask({.kind = NodeRequest::Kind::transfer, .words = {transfer}}, answer, now);
}

void NodeRequests::find_online(const std::vector<protocol::PlayerId>& players,
                               const runtime::Answer<std::set<protocol::PlayerId>>& answer, Instant now) {
  ask({.kind = NodeRequest::Kind::online, .words = parts_for({players.begin(), players.end()})}, answer, now);
}

void NodeRequests::send(Asked& asked) {
  asked.node = shard_map_.to(asked.request.topic);
  if (asked.node == links_.self()) {
    post_([this, request = asked.request] {
      on_message(links_.self(), request, gateway_.parts().watchdog.now());
    });
  } else if (asked.node) {
    links_.send(*asked.node, asked.request);
  }
}

void NodeRequests::reply(NodeId node, const NodeReply& reply) {
  if (node != links_.self()) {
    links_.send(node, reply);
    return;
  }
  post_([this, reply] { on_message(links_.self(), reply, gateway_.parts().watchdog.now()); });
}

template <class T>
runtime::Answer<T> NodeRequests::replier(NodeId node, std::uint64_t number) {
  return [this, node, number](const std::variant<Refusal, T>& found) {
    const auto* refusal = std::get_if<Refusal>(&found);
    reply(node, refusal ? NodeReply{number, refusal->code, {protocol::write(protocol::Error::of(*refusal))}}
                        : NodeReply{number, {}, parts_for(std::get<T>(found))});
  };
}

void NodeRequests::on_message(NodeId node, const NodeRequest& message, Moment now) {
  const runtime::Gateway::Parts& parts = gateway_.parts();
  const runtime::Caller nobody{.arrival = now};
  if (!shard_map_.is_open(message.topic) || message.kind > NodeRequest::Kind::online) {
    replier<accounts::Credential>(node, message.number)(runtime::out_of_reach());
  } else if (message.kind == NodeRequest::Kind::game) {
    parts.rooms.submit(protocol::GameCode(message.topic.code),
                       {runtime::Look{replier<runtime::Snapshot>(node, message.number)}, nobody}, now);
  } else if (message.kind == NodeRequest::Kind::tournament) {
    parts.tournaments.submit(
        protocol::TournamentCode(message.topic.code),
        runtime::TournamentHost::Look{replier<runtime::TournamentSnapshot>(node, message.number)}, nobody,
        now);
  } else if (message.kind == NodeRequest::Kind::transfer) {
    replier<accounts::Credential>(node, message.number)(parts.account_sync.transfers().redeem(
        message.words.empty() ? "" : message.words.front(), now.instant));
  } else {
    std::set<protocol::PlayerId> players;
    read_parts(message.words, players);
    replier<std::set<protocol::PlayerId>>(
        node, message.number)(parts.sessions.online_among({players.begin(), players.end()}));
  }
}

void NodeRequests::on_message(NodeId /*node*/, const NodeReply& message, Moment /*now*/) {
  const auto found = asked_.find(message.number);
  if (found == asked_.end()) return;
  if (message.refusal == protocol::ErrorCode::unavailable) {
    // It has changed nothing, so it can be asked again.
    found->second.node.reset();
    return;
  }
  const auto refusal =
      message.refusal
          ? std::optional(
                message_in<protocol::Error>(message.words.empty() ? "" : message.words.front()).refusal())
          : std::nullopt;
  const auto answer = std::move(asked_.extract(found).mapped().answer);
  if (refusal) {
    answer(*refusal);
  } else {
    answer(message.words);
  }
}

void NodeRequests::on_link_broken(NodeId node) {
  for (auto& [number, asked] : asked_) {
    if (asked.node == node) asked.node.reset();
  }
}

void NodeRequests::tick(Moment now) {
  std::vector<runtime::Answer<Parts>> expired;
  for (auto entry = asked_.begin(); entry != asked_.end();) {
    Asked& asked = entry->second;
    const bool has_expired = !asked.node && now.instant - asked.since > longest_wait;
    if (has_expired) expired.push_back(std::move(asked.answer));
    if (!has_expired && !asked.node) send(asked);
    entry = has_expired ? asked_.erase(entry) : std::next(entry);
  }
  for (const auto& answer : expired) answer(runtime::out_of_reach());
}

}  // namespace othello::cluster
