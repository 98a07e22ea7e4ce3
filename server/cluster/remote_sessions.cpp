#include "server/cluster/remote_sessions.hpp"

#include <memory>
#include <optional>
#include <stdexcept>
#include <variant>

namespace othello::cluster {

void Visitors::on_memo(NodeId node, const Introduce& memo, Moment /*now*/) {
  const auto account = message_in<protocol::Account>(memo.account);
  auto& party = parties_[node];
  if (!party) party = std::make_shared<Party>();
  Visitor& visitor = party->try_emplace(memo.session, links_, node, memo.session).first->second;
  if (visitor.session) {
    runtime::Gateway::update(*visitor.session, account);
  } else {
    visitor.session = gateway_.admit(visitor, account, memo.digest, memo.unfinished);
  }
}

void Visitors::on_memo(NodeId node, const Depart& memo, Moment now) {
  const auto party = parties_.find(node);
  if (party == parties_.end()) return;
  if (const auto gone = party->second->find(memo.session); gone != party->second->end()) {
    gateway_.parts().dismiss(*gone->second.session, now, std::nullopt);
    party->second->erase(gone);
  }
}

void Visitors::on_memo(NodeId node, const Forward& memo, Moment now) {
  const auto party = parties_.find(node);
  // A node that is leaving has no visitors any more.
  if (party == parties_.end() || !party->second->contains(memo.session) || !routes_.is_open(memo.topic)) {
    links_.send(node, Bounced{memo.number});
    return;
  }
  Visitor& visitor = party->second->at(memo.session);
  visitor.round_trip = memo.lag;
  auto receipt =
      std::make_shared<runtime::Receipt>([&links = links_, link = std::weak_ptr(party->second), node,
                                          number = memo.number](std::optional<protocol::ErrorCode> refusal) {
        if (!link.expired()) links.send(node, Concluded{number, refusal});
      });
  if (memo.request.empty()) {
    gateway_.rejoin(visitor.session, memo.topic, std::move(receipt), now);
    return;
  }
  runtime::Received received{protocol::read_client_message(memo.request), now};
  runtime::Caller caller = runtime::Caller::of(visitor.session, received);
  caller.receipt = std::move(receipt);
  if (auto* message = std::get_if<protocol::ClientMessage>(&received.message)) {
    gateway_.parts().router.dispatch(message->request, std::move(caller), now);
  } else {
    // It comes from a newer version.
    caller.refuse(runtime::out_of_reach());
  }
}

void Visitors::tick(Moment now) {
  for (const auto& [node, party] : parties_) {
    const Instant heard = links_.heard(node);
    const bool is_silent = now.instant - heard > Link::longest_silence;
    if (is_silent ? !silent_.insert(node).second : silent_.erase(node) == 0) continue;
    for (const auto& [number, visitor] : *party)
      gateway_.parts().rooms.set_lapsed(*visitor.session, is_silent ? std::optional(heard) : std::nullopt,
                                        now);
  }
}

void Visitors::on_link_broken(NodeId node, Instant since, Moment now) {
  silent_.erase(node);
  const auto found = parties_.find(node);
  if (found == parties_.end()) return;
  // The link may be up again already, and its other end must hear nothing of the last epoch.
  Party party = std::move(*found->second);
  parties_.erase(found);
  for (auto& [number, visitor] : party) visitor.is_cut_off = true;
  for (auto& [number, visitor] : party) gateway_.cut_off(*visitor.session, since, now);
}

}  // namespace othello::cluster
