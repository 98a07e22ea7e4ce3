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
void Inquiries::ask(Inquiry inquiry, const runtime::Answer<T>& answer, Instant now) {
  const auto decode = [answer](const std::variant<Refusal, Words>& found) {
    std::variant<Refusal, T> outcome = runtime::out_of_reach();
    if (const auto* refusal = std::get_if<Refusal>(&found)) {
      outcome = *refusal;
    } else {
      try {
        T value;
        read_words(std::get<Words>(found), value);
        outcome = std::move(value);
      } catch (const std::exception& failure) {
        spdlog::error("another node's answer cannot be read: {}", failure.what());
      }
    }
    answer(std::move(outcome));
  };
  inquiry.number = ++count_;
  send(asked_.emplace(count_, Asked{std::move(inquiry), decode, now}).first->second);
}

void Inquiries::look(protocol::GameCode game, const runtime::Answer<runtime::Snapshot>& answer, Instant now) {
  ask({.kind = Inquiry::Kind::game, .topic = Topic::of(game)}, answer, now);
}

void Inquiries::look(protocol::TournamentCode code,
                     const runtime::Answer<runtime::TournamentSnapshot>& answer, Instant now) {
  ask({.kind = Inquiry::Kind::tournament, .topic = Topic::of(code)}, answer, now);
}

void Inquiries::redeem(const std::string& transfer, const runtime::Answer<accounts::Credential>& answer,
                       Instant now) {
  ask({.kind = Inquiry::Kind::transfer, .words = {transfer}}, answer, now);
}

void Inquiries::find_online(const std::vector<protocol::PlayerId>& players,
                            const runtime::Answer<std::set<protocol::PlayerId>>& answer, Instant now) {
  ask({.kind = Inquiry::Kind::online, .words = words_of({players.begin(), players.end()})}, answer, now);
}

void Inquiries::send(Asked& asked) {
  asked.node = routes_.to(asked.inquiry.topic);
  if (asked.node == links_.self()) {
    post_([this, inquiry = asked.inquiry] {
      on_memo(links_.self(), inquiry, gateway_.parts().watchdog.now());
    });
  } else if (asked.node) {
    links_.send(*asked.node, asked.inquiry);
  }
}

void Inquiries::reply(NodeId node, const Finding& finding) {
  if (node != links_.self()) {
    links_.send(node, finding);
    return;
  }
  post_([this, finding] { on_memo(links_.self(), finding, gateway_.parts().watchdog.now()); });
}

template <class T>
runtime::Answer<T> Inquiries::replier(NodeId node, std::uint64_t number) {
  return [this, node, number](const std::variant<Refusal, T>& found) {
    const auto* refusal = std::get_if<Refusal>(&found);
    reply(node, refusal ? Finding{number, refusal->code, {refusal->message}}
                        : Finding{number, {}, words_of(std::get<T>(found))});
  };
}

void Inquiries::on_memo(NodeId node, const Inquiry& memo, Moment now) {
  const runtime::Gateway::Parts& parts = gateway_.parts();
  const runtime::Caller nobody{.arrival = now};
  if (!routes_.is_open(memo.topic) || memo.kind > Inquiry::Kind::online) {
    replier<accounts::Credential>(node, memo.number)(runtime::out_of_reach());
  } else if (memo.kind == Inquiry::Kind::game) {
    parts.rooms.submit(protocol::GameCode(memo.topic.code),
                       {runtime::Look{replier<runtime::Snapshot>(node, memo.number)}, nobody}, now);
  } else if (memo.kind == Inquiry::Kind::tournament) {
    parts.tournaments.submit(
        protocol::TournamentCode(memo.topic.code),
        runtime::TournamentHost::Look{replier<runtime::TournamentSnapshot>(node, memo.number)}, nobody, now);
  } else if (memo.kind == Inquiry::Kind::transfer) {
    replier<accounts::Credential>(node, memo.number)(
        parts.account_sync.transfers().redeem(memo.words.empty() ? "" : memo.words.front(), now.instant));
  } else {
    std::set<protocol::PlayerId> players;
    read_words(memo.words, players);
    replier<std::set<protocol::PlayerId>>(
        node, memo.number)(parts.sessions.online_among({players.begin(), players.end()}));
  }
}

void Inquiries::on_memo(NodeId /*node*/, const Finding& memo, Moment /*now*/) {
  const auto found = asked_.find(memo.number);
  if (found == asked_.end()) return;
  if (memo.refusal == protocol::ErrorCode::unavailable) {
    // It has changed nothing, so it can be asked again.
    found->second.node.reset();
    return;
  }
  const auto answer = std::move(asked_.extract(found).mapped().answer);
  if (memo.refusal) {
    answer(Refusal{*memo.refusal, memo.words.empty() ? "" : memo.words.front(),
                   memo.refusal == protocol::ErrorCode::rate_limited ? std::optional(runtime::retry_delay)
                                                                     : std::nullopt});
  } else {
    answer(memo.words);
  }
}

void Inquiries::on_link_broken(NodeId node) {
  for (auto& [number, asked] : asked_) {
    if (asked.node == node) asked.node.reset();
  }
}

void Inquiries::tick(Moment now) {
  std::vector<runtime::Answer<Words>> expired;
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
