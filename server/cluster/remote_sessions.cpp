#include "server/cluster/remote_sessions.hpp"

#include <memory>
#include <optional>
#include <stdexcept>
#include <utility>
#include <variant>

namespace othello::cluster {

void RemoteSessions::on_message(NodeId node, const Introduce& message, Moment /*now*/) {
  const auto account = message_in<protocol::AccountNews>(message.account);
  auto& sessions = by_node_[node];
  if (!sessions) sessions = std::make_shared<NodeSessions>();
  RemoteSession& remote = sessions->try_emplace(message.session, links_, node, message.session).first->second;
  if (remote.session) {
    runtime::Gateway::update(*remote.session, account, message.unfinished);
  } else {
    remote.session = gateway_.admit(remote, message.address, account, message.digest, message.unfinished);
  }
}

void RemoteSessions::on_message(NodeId node, const Depart& message, Moment now) {
  const auto sessions = by_node_.find(node);
  if (sessions == by_node_.end()) return;
  if (const auto gone = sessions->second->find(message.session); gone != sessions->second->end()) {
    gateway_.dismiss(*gone->second.session, now);
    sessions->second->erase(gone);
  }
}

void RemoteSessions::on_message(NodeId node, const Forward& message, Moment now) {
  const auto sessions = by_node_.find(node);
  // A node that is leaving has no remote sessions any more.
  if (sessions == by_node_.end() || !sessions->second->contains(message.session) ||
      !shard_map_.is_open(message.topic)) {
    links_.send(node, Bounced{message.number});
    return;
  }
  RemoteSession& remote = sessions->second->at(message.session);
  remote.round_trip = message.lag;
  auto receipt =
      std::make_shared<core::Receipt>([&links = links_, link = std::weak_ptr(sessions->second), node,
                                       number = message.number](std::optional<protocol::ErrorCode> refusal) {
        if (!link.expired()) links.send(node, Concluded{number, refusal});
      });
  if (message.request.empty()) {
    if (message.topic == Topic::presence())
      remote.session->seek = seek_in(message.seek, now.instant - message.waited);
    gateway_.rejoin(remote.session, message.topic, std::move(receipt), now);
    return;
  }
  core::Received received{protocol::read_client_message(message.request), now};
  core::Caller caller = core::Caller::of(remote.session, received);
  caller.receipt = std::move(receipt);
  if (auto* read = std::get_if<protocol::ClientMessage>(&received.message)) {
    gateway_.dispatch(read->request, caller, now);
  } else {
    // A request that cannot be read comes from a node of a newer version.
    caller.refuse(core::out_of_reach());
  }
}

void RemoteSessions::add_homes(protocol::PlayerId player, std::set<NodeId>& nodes) const {
  const core::OnlinePlayer* online = gateway_.find(player);
  if (online == nullptr) return;
  for (const auto& [number, session] : online->remote_sessions)
    nodes.insert(dynamic_cast<const RemoteSession&>(*session->peer).node);
}

void RemoteSessions::tick(Moment now) {
  for (const auto& [node, sessions] : by_node_) {
    const Instant heard = links_.heard(node);
    const bool is_silent = now.instant - heard > Link::longest_silence;
    if (is_silent ? !silent_.insert(node).second : silent_.erase(node) == 0) continue;
    for (const auto& [number, remote] : *sessions)
      gateway_.set_lapsed(*remote.session, is_silent ? std::optional(heard) : std::nullopt, now);
  }
}

void RemoteSessions::on_link_broken(NodeId node, Instant since, Moment now) {
  silent_.erase(node);
  const auto found = by_node_.find(node);
  if (found == by_node_.end()) return;
  // The link may be up again already, and its other end must hear nothing of the last epoch.
  NodeSessions sessions = std::move(*found->second);
  by_node_.erase(found);
  for (auto& [number, remote] : sessions) remote.is_cut_off = true;
  for (auto& [number, remote] : sessions) gateway_.dismiss(*remote.session, now, since);
}

}  // namespace othello::cluster
