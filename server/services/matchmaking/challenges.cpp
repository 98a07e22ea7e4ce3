#include "server/services/matchmaking/challenges.hpp"

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>

namespace othello::services {
namespace {

using protocol::ChallengeStatus;

void send_news(const Session& session, protocol::ChallengeNews news) {
  session.send(news);
  const bool is_open = std::exchange(news.status, ChallengeStatus::expired) == ChallengeStatus::open;
  if (session.is_remote)
    session.peer->set_fallback(news.challenge.value(), is_open ? payload_of(news) : nullptr);
}

}  // namespace

Outcome<protocol::Player> Challenges::opponent_for(const protocol::Challenge& request,
                                                   const OnlinePlayer& challenger) const {
  const OnlinePlayer* other = request.player ? core_.sessions.find(*request.player) : nullptr;
  if (request.name) {
    const std::string key = protocol::name_key(*request.name);
    const auto found = core_.sessions.find_all(
        [&](const OnlinePlayer& player) { return player.profile.member && player.name_key == key; });
    if (found.empty()) return why::member_offline(*request.name);
    other = found.front();
  }
  if (other == nullptr) return why::player_offline();
  if (auto refusal = unless_challengeable(challenger.profile, other->profile,
                                          other->hides(challenger.profile.id), request.rated.value_or(false)))
    return *refusal;
  return other->profile;
}

void Challenges::handle(const protocol::Challenge& request, const Caller& caller, Moment now) {
  if (request.is_slow()) return slow_.make(request, caller, now);
  if (caller.session->peer == nullptr) return;
  const OnlinePlayer& challenger = caller.player();
  const auto other = opponent_for(request, challenger);
  if (const auto refusal = other ? games_.unless_free(caller, std::nullopt) : other.error())
    return caller.refuse(*refusal);

  const auto is_own = [&](const Open& open) { return open.news.from.id == challenger.profile.id; };
  end_all(ChallengeStatus::withdrawn,
          [&](const Open& open) { return is_own(open) && open.news.to.id == other->id; });
  if (is_at(core_.limits.challenges_per_player, std::ranges::count_if(open_, is_own)))
    return caller.refuse(why::too_many_challenges().after(retry_delay));

  const protocol::ChallengeNews news{.challenge = protocol::ChallengeId(core_.random.next()),
                                     .from = challenger.profile,
                                     .to = *other,
                                     .color = request.color.value_or(protocol::ColorChoice::random),
                                     .terms = request.terms(core_.site.first)};
  open_.push_back({news, caller.session.get(), now.instant + core_.limits.challenge});
  tell(news, ChallengeStatus::open);
  notify(news, now);
  caller.acknowledge();
}

void Challenges::notify(const protocol::ChallengeNews& news, Moment now) {
  const OnlinePlayer* other = core_.sessions.find(news.to.id);
  if (!core_.site.push_key || news.to.is_bot() || other == nullptr || other->is_looking()) return;
  const notification::Notice notice{news.to.id,
                                    notification::Kind::challenge,
                                    {notification::Subject::Sort::challenge, news.from.id.value()},
                                    now.site + core_.limits.challenge};
  const auto post = [notice, from = news.from](Tables& tables) {
    tables.accounts->add_guest(from);
    tables.push->post(notice);
  };
  core_.store.write({}, post, now);
}

void Challenges::handle(const protocol::AcceptChallenge& request, const Caller& caller, Moment now) {
  const auto open = std::ranges::find_if(open_, [&](const Open& each) {
    return each.news.challenge == request.challenge && each.news.to.id == caller.player().profile.id;
  });
  if (open == open_.end()) return slow_.accept(request.challenge, caller);
  if (const auto refusal = games_.unless_free(caller, open->news.from.id)) return caller.refuse(*refusal);

  const protocol::ChallengeNews news = open->news;
  const GameStarter::Pairing pairing{.terms = news.terms,
                                     .first = news.from,
                                     .second = caller.player().profile,
                                     .color = news.color,
                                     .is_asked_by_second = true};
  open_.erase(open);
  games_.start(pairing, now, [this, news, caller](const Objection& refusal, Moment /*then*/) {
    tell(news, refusal ? ChallengeStatus::expired : ChallengeStatus::accepted);
    if (refusal) return caller.refuse(*refusal);
    caller.acknowledge();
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
  if (open_.size() == before) return slow_.decline(request.challenge, caller);
  caller.acknowledge();
}

void Challenges::handle(const protocol::ListChallenges& /*request*/, const Caller& caller, Moment /*now*/) {
  const PlayerId player = caller.player().profile.id;
  for (const Open& open : open_) {
    if (open.news.from.id == player || open.news.to.id == player) caller.session->send(open.news);
  }
  slow_.list(caller.session, caller, /*with_missed=*/true);
}

bool Challenges::is_open(PlayerId from, PlayerId to) const {
  return std::ranges::any_of(
      open_, [&](const Open& open) { return open.news.from.id == from && open.news.to.id == to; });
}

void Challenges::rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& /*nobody*/) {
  if (topic != Topic::presence()) return;
  const PlayerId player = session->player->profile.id;
  for (Open& open : open_) {
    if (open.news.from.id == player || open.news.to.id == player) send_news(*session, open.news);
    if (open.news.from.id == player && open.session == nullptr)
      open = {open.news, session.get(), open.expires};
  }
}

void Challenges::on_close(Session& session, Moment now, std::optional<Instant> /*lost_since*/) {
  constexpr std::chrono::seconds time_to_reload{5};
  if (!session.player) return;
  // After a change of network, the new connection comes before the old one is known to be dead.
  const Session* successor = nullptr;
  for (const Followers* group : {&session.player->sessions, &session.player->remote_sessions}) {
    for (const auto& [number, other] : *group) {
      if (number > session.number) successor = other;
    }
  }
  for (Open& open : open_) {
    if (open.session != &session) continue;
    open.session = successor;
    if (successor == nullptr)
      open.waits_until = session.is_expelled ? now.instant : now.instant + time_to_reload;
  }
}

void Challenges::on_paired(const ByColor<PlayerId>& players) {
  end_all(ChallengeStatus::withdrawn, [&](const Open& open) {
    const protocol::Player& from = open.news.from;
    return !from.is_bot() && (from.id == players.black || from.id == players.white);
  });
}

void Challenges::on_shards_lost(ShardSet shards, Moment /*now*/) {
  if (Topic::presence().is_in(shards))
    end_all(ChallengeStatus::expired, [](const Open& /*open*/) { return true; });
}

void Challenges::tick(Moment now) {
  end_all(ChallengeStatus::expired, [&](const Open& open) { return open.expires <= now.instant; });
  end_all(ChallengeStatus::withdrawn, [&](const Open& open) { return open.waits_until <= now.instant; });
}

void Challenges::tell(protocol::ChallengeNews news, ChallengeStatus status) const {
  news.status = status;
  for (const PlayerId id : {news.from.id, news.to.id}) {
    const OnlinePlayer* player = core_.sessions.find(id);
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

}  // namespace othello::services
