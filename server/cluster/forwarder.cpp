#include "server/cluster/forwarder.hpp"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace othello::cluster {

using core::Caller;
using core::is_one_of;
using core::Session;

Forwarder::LocalSession* Forwarder::local_session(std::uint64_t session) {
  const auto found = locals_.find(session);
  return found == locals_.end() ? nullptr : &found->second;
}

bool Forwarder::forward(const protocol::Request& request, runtime::Runs runs, const Caller& caller) {
  using Kind = runtime::Runs::Kind;
  if (runs.kind == Kind::here) return false;
  const Topic topic = runs.kind == Kind::with_topic ? runs.topic : shard_map_.any([&](NodeId node) {
    return links_.is_behind(node, caller.arrival.instant);
  });
  Backlog& backlog = backlogs_[topic.shard()];
  const auto node = backlog.rejoins.empty() && backlog.requests.empty() ? shard_map_.to(topic) : std::nullopt;
  if (node == links_.self()) return false;
  const int most = gateway_.limits().queued_requests;
  if (core::is_at(most, backlog.requests.size()) || core::is_at(most, sent_.size() / ports::shard_count)) {
    caller.refuse(core::out_of_reach());
  } else if (node && links_.has_room(*node)) {
    send(++requests_, {topic, caller, request}, *node, caller.arrival.instant);
  } else {
    backlog.requests.emplace(++requests_, Pending{topic, caller, request});
  }
  return true;
}

void Forwarder::introduce(const Session& session, NodeId node) {
  const core::OnlinePlayer& player = *session.player;
  links_.send(node, Introduce{session.number,
                              protocol::write(protocol::AccountNews{player.profile, player.standing}),
                              session.digest,
                              {player.unfinished.begin(), player.unfinished.end()},
                              session.client->address});
}

void Forwarder::send(std::uint64_t number, Pending pending, NodeId node, Instant now) {
  const Session& session = *pending.caller.session;
  LocalSession* sender = local_session(session.number);
  if (sender == nullptr) return;
  const bool is_new = sender->visits.insert(node).second;
  // A move needs neither the games nor the rating.
  const bool is_move = pending.request && is_one_of<protocol::Move>(*pending.request);
  if (is_new || (!is_move && !sender->informed.contains(node))) {
    introduce(session, node);
    sender->informed.insert(node);
  }
  Forward message{number, session.number, pending.topic, session.peer->lag()};
  if (pending.request) {
    message.request = protocol::write(protocol::ClientMessage{*pending.request, pending.caller.id});
  } else if (session.seek && pending.topic == Topic::presence()) {
    message.seek = protocol::write(protocol::ClientMessage{session.seek->request});
    message.waited = std::chrono::floor<Millis>(now - session.seek->since);
  }
  links_.send_request(node, message);
  pending.node = node;
  sent_.emplace(number, std::move(pending));
}

void Forwarder::on_welcome(const std::shared_ptr<Session>& session) {
  locals_[session->number].session = session;
  const auto presence = shard_map_.to(Topic::presence());
  if (!presence) {
    backlogs_[Topic::presence().shard()].rejoins.emplace(session->number, Topic::presence());
  } else if (presence != links_.self()) {
    send(++requests_, {Topic::presence(), {session}}, *presence, {});
  }
}

void Forwarder::on_changed(const core::OnlinePlayer& player) {
  for (const auto& [number, session] : player.sessions) {
    const LocalSession* changed = local_session(number);
    if (changed == nullptr) continue;
    for (const NodeId node : changed->visits) introduce(*session, node);
  }
}

void Forwarder::on_news_of(const core::OnlinePlayer& player) {
  const auto presence = shard_map_.to(Topic::presence());
  for (const auto& [number, session] : player.sessions) {
    if (LocalSession* changed = local_session(number))
      std::erase_if(changed->informed, [&](NodeId node) { return node != presence; });
  }
}

void Forwarder::on_close(const Session& session) {
  const auto gone = locals_.extract(session.number);
  if (!gone) return;
  for (const NodeId node : gone.mapped().visits) links_.send(node, Depart{session.number});
}

void Forwarder::on_message(NodeId /*node*/, Broadcast& message, Moment /*now*/) {
  message_ = std::make_shared<const std::string>(std::move(message.text));
}

void Forwarder::on_message(NodeId /*node*/, const Deliver& message, Moment /*now*/) {
  const LocalSession* receiver = local_session(message.session);
  if (receiver != nullptr && message_)
    receiver->session->send(message_, std::min(message.urgency, ports::Urgency::crowd));
}

void Forwarder::on_message(NodeId /*node*/, const Following& message, Moment /*now*/) {
  const LocalSession* follower = local_session(message.session);
  if (follower == nullptr) return;
  if (message.follows) {
    follower->session->elsewhere.insert(message.topic);
  } else {
    follower->session->elsewhere.erase(message.topic);
  }
}

void Forwarder::on_message(NodeId /*node*/, const Fallback& message, Moment /*now*/) {
  LocalSession* heir = local_session(message.session);
  if (heir == nullptr) return;
  heir->fallbacks.erase(message.key);
  if (!message.text.empty())
    heir->fallbacks.emplace(message.key, std::make_shared<const std::string>(message.text));
}

void Forwarder::on_message(NodeId /*node*/, const Sought& message, Moment now) {
  if (const LocalSession* seeker = local_session(message.session))
    seeker->session->seek = seek_in(message.seek, now.instant);
}

void Forwarder::on_message(NodeId /*node*/, const Concluded& message, Moment now) {
  const auto entry = sent_.extract(message.number);
  if (!entry) return;
  const auto& [topic, caller, request, node] = entry.mapped();
  if (!request) {
    if (message.refusal) refused_->emplace(caller.session->number, topic);
  } else if (message.refusal) {
    caller.session->rates->on_refusal(*caller.client, *message.refusal, now.instant);
  } else if (is_one_of<protocol::Move>(*request)) {
    caller.session->rates->on_legal_move(*caller.client);
  }
}

void Forwarder::on_message(NodeId /*node*/, const Bounced& message, Moment /*now*/) {
  auto entry = sent_.extract(message.number);
  if (!entry) return;
  const Pending& pending = entry.mapped();
  Backlog& backlog = backlogs_[pending.topic.shard()];
  if (pending.request) {
    backlog.requests.insert(std::move(entry));
  } else {
    backlog.rejoins.emplace(pending.caller.session->number, pending.topic);
  }
}

void Forwarder::on_link_broken(NodeId node) {
  for (auto& [number, each] : locals_) each.visits.erase(node);
  std::erase_if(sent_, [&](const auto& entry) {
    const Pending& pending = entry.second;
    if (pending.node == node && pending.request) pending.caller.refuse(core::out_of_reach());
    return pending.node == node;
  });
}

void Forwarder::on_rerouted(ShardSet shards) {
  for (auto& [number, each] : locals_) {
    for (const Topic topic : each.session->elsewhere) {
      if (topic.is_in(shards)) backlogs_[topic.shard()].rejoins.emplace(number, topic);
    }
    if (!Topic::presence().is_in(shards)) continue;
    backlogs_[Topic::presence().shard()].rejoins.emplace(number, Topic::presence());
    each.informed.clear();
    for (const auto& [key, payload] : std::exchange(each.fallbacks, {})) each.session->send(payload);
  }
}

void Forwarder::rejoin(std::uint64_t session, Topic topic, NodeId node, Moment now) {
  const LocalSession* follower = local_session(session);
  if (follower == nullptr || (topic != Topic::presence() && !follower->session->elsewhere.contains(topic)))
    return;
  if (node != links_.self()) {
    send(++requests_, {topic, {follower->session}}, node, now.instant);
    return;
  }
  auto report = [refused = refused_, session, topic](std::optional<protocol::ErrorCode> refusal) {
    if (refusal) refused->emplace(session, topic);
  };
  gateway_.rejoin(follower->session, topic, std::make_shared<core::Receipt>(std::move(report)), now);
}

void Forwarder::clear(Backlog& backlog, NodeId node, Moment now) {
  // When the presence shard comes here, every connection has to register again. A few go at a time, so as not
  // to hold up the loop.
  constexpr int rejoins_at_once = 500;
  Rejoins& rejoins = backlog.rejoins;
  const auto take_back = [&](Rejoins::iterator follower) {
    const auto [session, topic] = rejoins.extract(follower).value();
    rejoin(session, topic, node, now);
  };

  while (!backlog.requests.empty() && links_.has_room(node)) {
    auto entry = backlog.requests.extract(backlog.requests.begin());
    Pending& pending = entry.mapped();
    // A session follows the room again before its request goes, or it would miss the change that the request
    // makes.
    if (const auto follower = rejoins.find({pending.caller.session->number, pending.topic});
        follower != rejoins.end())
      take_back(follower);
    if (node != links_.self()) {
      send(entry.key(), std::move(pending), node, now.instant);
    } else if (pending.request && pending.caller.session->peer != nullptr) {
      gateway_.dispatch(*pending.request, pending.caller, now);
    }
  }
  for (int count = 0; count < rejoins_at_once && !rejoins.empty() && links_.has_room(node); ++count)
    take_back(rejoins.begin());
}

void Forwarder::on_room(NodeId node, Moment now) {
  for (std::uint64_t step = 0; step < backlogs_.size() && links_.has_room(node); ++step) {
    const Topic topic{.code = first_shard_++};
    Backlog& backlog = backlogs_[topic.shard()];
    if ((!backlog.requests.empty() || !backlog.rejoins.empty()) && shard_map_.to(topic) == node)
      clear(backlog, node, now);
  }
}

void Forwarder::tick(Moment now) {
  if (now.instant >= next_retry_) {
    next_retry_ = now.instant + core::retry_delay;
    for (const auto& follower : std::exchange(*refused_, {}))
      backlogs_[follower.second.shard()].rejoins.insert(follower);
  }
  std::map<NodeId, Instant> waiting_since;
  for (std::uint64_t shard = 0; shard < backlogs_.size(); ++shard) {
    Backlog& backlog = backlogs_[shard];
    auto& waiting = backlog.requests;
    for (; !waiting.empty() && now.instant - waiting.begin()->second.caller.arrival.instant > longest_wait;
         waiting.erase(waiting.begin()))
      waiting.begin()->second.caller.refuse(core::out_of_reach());
    const auto node = shard_map_.to({.code = shard});
    if (node) clear(backlog, *node, now);
    if (!node || waiting.empty()) continue;
    Instant& since = waiting_since.try_emplace(*node, now.instant).first->second;
    since = std::min(since, waiting.begin()->second.caller.arrival.instant);
  }
  for (const auto& [node, since] : waiting_since) {
    if (now.instant - since > Link::heartbeat)
      links_.send(node, Congested{std::chrono::floor<Millis>(now.instant - since)});
  }
}

}  // namespace othello::cluster
