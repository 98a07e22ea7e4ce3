#include "server/services/matchmaking/challenges.hpp"

#include <algorithm>
#include <functional>
#include <string>

#include <fmt/format.h>

#include "engine/text/unicode.hpp"
#include "protocol/text.hpp"

namespace othello::runtime {

namespace {

using protocol::ChallengeStatus;
using protocol::ErrorCode;
using protocol::Refusal;

void send_news(const Session& session, protocol::ChallengeNews news) {
  session.send(news);
  const bool is_open = std::exchange(news.status, ChallengeStatus::expired) == ChallengeStatus::open;
  if (session.is_remote)
    session.peer->set_fallback(news.challenge.value(), is_open ? payload_of(news) : nullptr);
}

}  // namespace

const OnlinePlayer& Challenges::opponent_for(const protocol::Challenge& request,
                                             const OnlinePlayer& challenger) const {
  const OnlinePlayer* other = request.player ? with_.sessions.find(*request.player) : nullptr;
  if (request.name) {
    const std::string key = protocol::name_key(*request.name);
    const auto found = with_.sessions.find_all(
        [&](const OnlinePlayer& player) { return player.profile.member && player.name_key == key; });
    if (found.empty()) throw why::member_offline(*request.name);
    other = found.front();
  }
  if (other == nullptr) throw why::player_offline();
  if (other == &challenger) throw why::challenging_oneself();
  if (other->hides(challenger.profile.id)) throw why::challenges_hidden();
  if (request.rated.value_or(false) && !other->profile.member) throw why::rated_against_guest();
  if (request.rated.value_or(false) && other->profile.person() == challenger.profile.person())
    throw why::rated_against_oneself();
  return *other;
}

void Challenges::handle(const protocol::Challenge& request, const Caller& caller, Moment now) try {
  if (caller.session->peer == nullptr) return;
  const OnlinePlayer& challenger = caller.player();
  const OnlinePlayer& other = opponent_for(request, challenger);
  if (const auto refusal = unless_free(challenger, with_.limits)) throw Refusal(*refusal);
  const auto is_own = [&](const Open& open) { return open.news.from.id == challenger.profile.id; };
  end_all(ChallengeStatus::withdrawn,
          [&](const Open& open) { return is_own(open) && open.news.to.id == other.profile.id; });
  if (is_at(with_.limits.challenges_per_player, std::ranges::count_if(open_, is_own)))
    throw why::too_many_challenges().after(retry_delay);
  const protocol::ChallengeNews news{.challenge = protocol::ChallengeId(with_.random.next()),
                                     .from = challenger.profile,
                                     .to = other.profile,
                                     .color = request.color.value_or(protocol::ColorChoice::random),
                                     .terms = request.terms(with_.site.first)};
  open_.push_back({news, caller.session.get(), now.instant + with_.limits.challenge});
  tell(news, ChallengeStatus::open);
  caller.acknowledge();
} catch (const Refusal& refusal) {
  caller.refuse(refusal);
}

void Challenges::handle(const protocol::AcceptChallenge& request, const Caller& caller, Moment now) {
  const auto open = std::ranges::find_if(open_, [&](const Open& each) {
    return each.news.challenge == request.challenge && each.news.to.id == caller.player().profile.id;
  });
  if (const auto refusal =
          open == open_.end() ? why::challenge_closed() : unless_free(caller.player(), with_.limits)) {
    caller.refuse(*refusal);
    return;
  }
  const protocol::ChallengeNews news = open->news;
  const GameFactory::Pairing match{news.terms, open->session->player->profile, caller.player().profile,
                                   news.color};
  open_.erase(open);
  with_.factory.start(match, now, [this, news, caller](bool has_started, Moment /*then*/) {
    tell(news, has_started ? ChallengeStatus::accepted : ChallengeStatus::expired);
    has_started ? caller.acknowledge() : caller.refuse(unavailable());
  });
}

void Challenges::handle(const protocol::DeclineChallenge& request, const Caller& caller, Moment /*now*/) {
  const PlayerId player = caller.player().profile.id;
  const std::size_t before = open_.size();
  end_all(ChallengeStatus::declined, [&](const Open& open) {
    return open.news.challenge == request.challenge && open.news.to.id == player;
  });
  end_all(ChallengeStatus::withdrawn, [&](const Open& open) {
    return open.news.challenge == request.challenge && open.news.from.id == player;
  });
  open_.size() < before ? caller.acknowledge() : caller.refuse(why::challenge_closed());
}

void Challenges::greet(const Session& session) const {
  const PlayerId player = session.player->profile.id;
  for (const Open& open : open_) {
    if (open.news.from.id == player || open.news.to.id == player) send_news(session, open.news);
  }
}

void Challenges::dismiss(const Session& session) {
  end_all(ChallengeStatus::withdrawn, [&](const Open& open) { return open.session == &session; });
}

void Challenges::tick(Instant now) {
  for (; !open_.empty() && open_.front().expires <= now; open_.pop_front())
    tell(open_.front().news, ChallengeStatus::expired);
}

void Challenges::tell(protocol::ChallengeNews news, ChallengeStatus status) const {
  news.status = status;
  for (const PlayerId id : {news.from.id, news.to.id}) {
    const OnlinePlayer* player = with_.sessions.find(id);
    if (player == nullptr) continue;
    for (const Followers* group : {&player->sessions, &player->remote_sessions}) {
      for (const auto& [number, session] : *group) send_news(*session, news);
    }
  }
}

void Challenges::end_all(ChallengeStatus status, const std::function<bool(const Open&)>& ends) {
  std::erase_if(open_, [&](const Open& open) {
    if (!ends(open)) return false;
    tell(open.news, status);
    return true;
  });
}

}  // namespace othello::runtime
