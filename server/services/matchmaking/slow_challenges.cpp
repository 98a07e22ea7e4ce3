#include "server/services/matchmaking/slow_challenges.hpp"

#include <algorithm>
#include <ranges>

#include "server/model/game/slow.hpp"

namespace othello::services {
namespace {

using lobby::SlowChallenge;
using protocol::ChallengeNews;
using protocol::ChallengeStatus;

/// As it stands. One is over once either player has left the site, or its maker is hidden.
ChallengeNews news_of(const Tables& tables, const SlowChallenge& challenge, SiteTime now) {
  const accounts::Account from = tables.accounts->account_of({challenge.from});
  const accounts::Account to = tables.accounts->account_of({challenge.to});
  ChallengeNews news{challenge.id, challenge.status, from.profile(),
                     to.profile(), challenge.color,  challenge.terms};
  if (!challenge.is_open()) return news;
  if (from.has_left()) {
    news.status = ChallengeStatus::withdrawn;
  } else if (to.hides(from.id)) {
    news.status = ChallengeStatus::declined;
  } else if (to.has_left() || challenge.expires <= now) {
    news.status = ChallengeStatus::expired;
  } else {
    news.expires_in = challenge.expires - now;
  }
  return news;
}

Outcome<ChallengeNews> open_challenge(const Tables& tables, protocol::ChallengeId id, PlayerId player,
                                      SiteTime now) {
  const auto challenge = tables.challenges->find(id);
  if (!challenge || (challenge->from != player && challenge->to != player)) return why::challenge_closed();
  ChallengeNews news = news_of(tables, *challenge, now);
  if (news.status != ChallengeStatus::open) return why::challenge_closed();
  return news;
}

ChallengeNews close_challenge(Tables& tables, SlowChallenge challenge, ChallengeStatus status, SiteTime now) {
  challenge.status = status;
  challenge.expires = now + game::slow_wait;
  if (status == ChallengeStatus::withdrawn) {
    tables.challenges->remove(challenge.id);
  } else {
    tables.challenges->save(challenge);
  }
  return news_of(tables, challenge, now);
}

/// A guest can be challenged only while `online`, since they may never come back.
Outcome<accounts::Account> opponent_in(const Tables& tables, const protocol::Challenge& request,
                                       const std::optional<protocol::Player>& online) {
  if (request.name) {
    const auto member = tables.accounts->member_meant(*request.name);
    if (!member) return why::no_such_member(*request.name);
    if (member->has_left()) return why::opponent_has_left();
    return *member;
  }
  accounts::Account account =
      tables.accounts->account_of(online.value_or(protocol::Player{request.player.value_or(PlayerId())}));
  if (account.has_left()) return why::opponent_has_left();
  if (!online && !account.member) return why::player_offline();
  return account;
}

/// It takes the place of the maker's earlier one to that player.
Outcome<std::vector<ChallengeNews>> add_challenge(Tables& tables, const SlowChallenge& challenge,
                                                  const Limits& limits, SiteTime now) {
  // Guests cost nothing to make, so they must not fill the list that members need.
  const int most_received = tables.accounts->account_of({challenge.from}).member ? 100 : 20;
  constexpr int most_untold = 20;
  std::vector<ChallengeNews> news;
  std::size_t made = 0;
  int untold = 0;
  const std::vector<SlowChallenge> known = tables.challenges->involving(challenge.from);
  for (const SlowChallenge& earlier : known | std::views::reverse) {
    if (earlier.from != challenge.from) continue;
    if (!earlier.is_open()) {
      if (earlier.to == challenge.to || ++untold > most_untold) tables.challenges->remove(earlier.id);
    } else if (earlier.to == challenge.to) {
      news.push_back(close_challenge(tables, earlier, ChallengeStatus::withdrawn, now));
    } else if (news_of(tables, earlier, now).status == ChallengeStatus::open) {
      ++made;
    }
  }
  if (is_at(limits.challenges_per_player, made)) return why::too_many_challenges().after(retry_delay);
  const auto is_received = [&](const SlowChallenge& other) {
    return other.to == challenge.to && news_of(tables, other, now).status == ChallengeStatus::open;
  };
  if (std::ranges::count_if(tables.challenges->involving(challenge.to), is_received) >= most_received)
    return why::opponent_has_too_many_challenges();
  tables.challenges->save(challenge);
  tables.push->post({challenge.to,
                     notification::Kind::challenge,
                     {notification::Subject::Sort::slow_challenge, challenge.from.value()},
                     now + notification::shelf_life});
  news.push_back(news_of(tables, challenge, now));
  return news;
}

}  // namespace

Objection unless_challengeable(const protocol::Player& challenger, const protocol::Player& other,
                               bool hides_challenger, bool is_rated) {
  if (other.id == challenger.id) return why::challenging_oneself();
  if (hides_challenger) return why::challenges_hidden();
  if (is_rated && !other.member) return why::rated_against_guest();
  if (is_rated && other.person() == challenger.person()) return why::rated_against_oneself();
  return std::nullopt;
}

void SlowChallenges::make(const protocol::Challenge& request, const Caller& caller, Moment now) {
  if (const auto refusal = games_.unless_free(caller, std::nullopt)) return caller.refuse(*refusal);
  const OnlinePlayer* present = request.player ? core_.sessions.find(*request.player) : nullptr;
  const SlowChallenge wanted{.id = protocol::ChallengeId(core_.random.next()),
                             .from = caller.player().profile.id,
                             .color = request.color.value_or(protocol::ColorChoice::random),
                             .terms = request.terms(core_.site.first),
                             .expires = now.site + game::slow_wait};
  const auto save = [request, wanted, now, limits = core_.limits, challenger = caller.player().profile,
                     online = present != nullptr ? std::optional(present->profile)
                                                 : std::nullopt](Tables& tables) -> Outcome<News> {
    const auto other = opponent_in(tables, request, online);
    if (!other) return other.error();
    if (auto refusal = unless_challengeable(challenger, other->profile(), other->hides(challenger.id),
                                            wanted.terms.is_rated))
      return *refusal;
    tables.accounts->add_guest(challenger);
    if (online) tables.accounts->add_guest(*online);
    SlowChallenge challenge = wanted;
    challenge.to = other->id;
    return add_challenge(tables, challenge, limits, now.site);
  };
  change(caller, save, now);
}

void SlowChallenges::accept(protocol::ChallengeId id, const Caller& caller) {
  const auto find = [id, player = caller.player().profile.id, now = caller.arrival.site,
                     most = core_.limits.games_per_player](const Tables& tables) -> Outcome<ChallengeNews> {
    auto challenge = open_challenge(tables, id, player, now);
    if (!challenge || challenge->to.id != player) return why::challenge_closed();
    if (is_at(most, tables.games->unfinished_of(challenge->from.id).size()))
      return why::opponent_has_too_many_games();
    return challenge;
  };
  core_.store.read<ChallengeNews>(
      Lane::play, caller.acting(), find,
      caller.then<ChallengeNews>([this, caller](const ChallengeNews& challenge, Moment now) {
        start_game(challenge, caller, now);
      }));
}

void SlowChallenges::start_game(const ChallengeNews& challenge, const Caller& caller, Moment now) {
  if (const auto refusal = games_.unless_free(caller, challenge.from.id)) return caller.refuse(*refusal);
  // In the game's own commit, so that a challenge starts one game, and none once it is withdrawn.
  const auto use_up = [challenge, now](Tables& tables) {
    if (!open_challenge(tables, challenge.challenge, challenge.to.id, now.site)) return false;
    tables.challenges->remove(challenge.challenge);
    return true;
  };
  const GameStarter::Pairing pairing{.terms = challenge.terms,
                                     .first = challenge.from,
                                     .second = challenge.to,
                                     .color = challenge.color,
                                     .is_asked_by_second = true,
                                     .condition = use_up};
  games_.start(
      pairing, now, [this, accepted = challenge, caller](const Objection& refusal, Moment then) mutable {
        if (refusal)
          return caller.refuse(refusal->code == protocol::ErrorCode::unavailable ? *refusal
                                                                                 : why::challenge_closed());
        accepted.status = ChallengeStatus::accepted;
        accepted.expires_in.reset();
        tell({accepted}, then);
        caller.acknowledge();
      });
}

void SlowChallenges::decline(protocol::ChallengeId id, const Caller& caller) {
  const auto find = [id, player = caller.player().profile.id, now = caller.arrival.site](
                        const Tables& tables) { return open_challenge(tables, id, player, now); };
  const auto close = [id, player = caller.player().profile.id,
                      now = caller.arrival.site](Tables& tables) -> Outcome<News> {
    const auto challenge = tables.challenges->find(id);
    if (!challenge || !challenge->is_open()) return why::challenge_closed();
    return News{close_challenge(
        tables, *challenge,
        challenge->from == player ? ChallengeStatus::withdrawn : ChallengeStatus::declined, now)};
  };
  // The read comes first, so that a wrong id costs no commit.
  core_.store.read<ChallengeNews>(
      Lane::play, caller.acting(), find,
      caller.then<ChallengeNews>(
          [this, caller, close](const ChallengeNews& /*open*/, Moment now) { change(caller, close, now); }));
}

void SlowChallenges::change(const Caller& caller, std::function<Outcome<News>(Tables&)> work, Moment now) {
  core_.store.write<News>(caller.acting(), std::move(work), now,
                          caller.then<News>([this, caller](const News& news, Moment then) {
                            tell(news, then);
                            caller.acknowledge();
                          }));
}

void SlowChallenges::tell(const News& news, Moment now) {
  ++changes_;
  News told;
  for (const ChallengeNews& each : news) {
    for (const PlayerId id : {each.from.id, each.to.id}) {
      changed_at_[id.value() % changed_at_.size()] = changes_;
      if (const OnlinePlayer* player = core_.sessions.find(id)) player->send_everywhere(each);
    }
    const bool is_kept = each.status == ChallengeStatus::declined || each.status == ChallengeStatus::expired;
    const OnlinePlayer* maker = core_.sessions.find(each.from.id);
    if (is_kept && maker != nullptr && maker->is_looking()) told.push_back(each);
  }
  forget(told, now);
}

void SlowChallenges::forget(const News& told, Moment now) {
  if (told.empty()) return;
  const auto remove = [told](Tables& tables) {
    for (const ChallengeNews& each : told) tables.challenges->remove(each.challenge);
  };
  core_.store.write({}, remove, now);
}

void SlowChallenges::list(const std::shared_ptr<Session>& session, const Caller& caller, bool with_missed) {
  const auto find = [player = session->player->profile.id, now = caller.arrival.site,
                     with_missed](const Tables& tables) {
    News news;
    for (const SlowChallenge& challenge : tables.challenges->involving(player)) {
      ChallengeNews each = news_of(tables, challenge, now);
      if (each.status == ChallengeStatus::open || (with_missed && challenge.from == player))
        news.push_back(std::move(each));
    }
    return news;
  };
  const auto send = [=, this, asked_at = changes_](News news, Moment now) {
    if (session->peer == nullptr) return;
    if (!news.empty() && has_changed(session->player->profile.id, asked_at))
      return list(session, caller, with_missed);
    for (const ChallengeNews& each : news) session->send(each);
    caller.acknowledge();
    std::erase_if(news, [](const ChallengeNews& each) { return each.status == ChallengeStatus::open; });
    forget(news, now);
  };
  core_.store.read<News>(Lane::play, {session->client, /*only_asks=*/true}, find, caller.then<News>(send));
}

void SlowChallenges::tick(Moment now) {
  static constexpr int most_at_once = 200;
  if (now.instant < next_expiry_ || !core_.shards.has(Topic::presence())) return;
  next_expiry_ = now.instant + std::chrono::minutes(1);
  const auto expire = [now](Tables& tables) {
    News news;
    for (const SlowChallenge& challenge : tables.challenges->expired(now.site, most_at_once)) {
      if (challenge.is_open()) {
        news.push_back(close_challenge(tables, challenge, ChallengeStatus::expired, now.site));
      } else {
        tables.challenges->remove(challenge.id);
      }
    }
    return news;
  };
  core_.store.read<bool>(
      Lane::browse, {},
      [now](const Tables& tables) { return !tables.challenges->expired(now.site, 1).empty(); },
      [this, expire](const Outcome<bool>& is_due, Moment then) {
        if (is_due && *is_due) change({}, expire, then);
      });
}

}  // namespace othello::services
