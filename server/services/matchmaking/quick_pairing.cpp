#include "server/services/matchmaking/quick_pairing.hpp"

#include <array>
#include <chrono>
#include <optional>
#include <vector>

namespace othello::services {

namespace {

constexpr std::chrono::seconds round_interval{1};

void end_seek(Session& session) {
  if (!std::exchange(session.seek, nullptr) || session.peer == nullptr) return;
  session.send(protocol::Seeking{});
  session.peer->on_seek(nullptr);
}

/// The last node may have stored a game for them, and died before it could end their seek.
bool was_paired_since(const Tables& tables, const protocol::Player& player, WallTime since) {
  return std::ranges::any_of(tables.games->find_all(tables.games->unfinished_of(player.id)),
                             [&](const game::GameRecord& record) {
                               return record.status == protocol::Status::playing && !record.terms.is_slow() &&
                                      (player.is_bot() ? record.created_at : record.updated_at) >= since;
                             });
}

protocol::Seeking progress_of(const lobby::Seek& seek, const protocol::Site& site, Instant now) {
  return {seek.terms, seek.window(now), site.computer ? seek.computer(now) : std::nullopt};
}

}  // namespace

void QuickPairing::handle(const protocol::Seek& request, const Caller& caller, Moment now) {
  if (request.is_slow()) return slow_.add(request, caller);
  if (const auto refusal = games_.unless_free(caller, std::nullopt)) {
    caller.refuse(*refusal);
    return;
  }
  const lobby::Seek seek{caller.player().profile, request.terms(core_.site.first), now.instant};
  remove(seek.player.id);
  add({seek, caller.session, request}, now.instant);
  caller.acknowledge();
  if (core_.commits.is_open()) start_games(seeks_.match(seek, now.instant), now);
}

void QuickPairing::handle(const protocol::CancelSeek& /*request*/, const Caller& caller, Moment /*now*/) {
  remove(caller.player().profile.id);
  caller.acknowledge();
}

void QuickPairing::on_close(Session& session, Moment /*now*/, std::optional<Instant> /*lost_since*/) {
  const auto seeker = session.player ? seekers_.find(session.player->profile.id) : seekers_.end();
  if (seeker == seekers_.end() || seeker->second.session.get() != &session) return;
  seeks_.remove(seeker->second.seek);
  seekers_.erase(seeker);
}

void QuickPairing::on_paired(const ByColor<PlayerId>& players) {
  for (const Color color : both_colors) {
    const OnlinePlayer* player = core_.sessions.find(players[color]);
    if (player != nullptr && !player->profile.is_bot() && core_.shards.has(Topic::presence()))
      remove(players[color]);
  }
}

void QuickPairing::rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) {
  // The seek's age was measured on another node, a little after it was made.
  constexpr Millis doubt{500};
  const auto standing = session->seek;
  if (topic != Topic::presence() || !standing) return;
  const auto age = std::chrono::ceil<Millis>(nobody.arrival.instant - standing->since) + doubt;
  core_.store.read<bool>(
      Lane::play, {session->client},
      [player = session->player->profile, since = nobody.arrival.wall - age](const Tables& tables) {
        return was_paired_since(tables, player, since);
      },
      [this, session, standing, nobody](const Outcome<bool>& was_paired, Moment now) {
        if (!was_paired) return nobody.refuse(was_paired.error());
        if (session->seek != standing || !core_.shards.has(Topic::presence())) return;
        const protocol::Player& player = session->player->profile;
        const auto other = seekers_.find(player.id);
        if (*was_paired || (other != seekers_.end() && other->second.session != session))
          return end_seek(*session);
        add({{player, standing->request.terms(core_.site.first), standing->since},
             session,
             standing->request},
            now.instant);
      });
}

void QuickPairing::on_shards_lost(ShardSet shards, Moment /*now*/) {
  if (!Topic::presence().is_in(shards)) return;
  seekers_.clear();
  seeks_ = {};
}

void QuickPairing::add(Seeker seeker, Instant now) {
  const PlayerId player = seeker.seek.player.id;
  if (seeker.session->peer == nullptr || seekers_.contains(player)) return;
  seeker.told = progress_of(seeker.seek, core_.site, now);
  seeker.session->send(seeker.told);
  if (!std::exchange(seeker.session->seek,
                     std::make_shared<const StandingSeek>(StandingSeek{seeker.request, seeker.seek.since})))
    seeker.session->peer->on_seek(&seeker.request);
  seeks_.add(seeker.seek);
  seekers_.emplace(player, std::move(seeker));
}

std::optional<QuickPairing::Seeker> QuickPairing::remove(PlayerId player) {
  // Also one that has come from another node, and is not in a pool yet.
  if (const OnlinePlayer* online = core_.sessions.find(player)) {
    for (const Followers* group : {&online->sessions, &online->remote_sessions}) {
      for (const auto& [number, session] : *group) end_seek(*session);
    }
  }
  auto entry = seekers_.extract(player);
  if (!entry) return std::nullopt;
  seeks_.remove(entry.mapped().seek);

  return std::move(entry.mapped());
}

void QuickPairing::start_games(const std::vector<lobby::Seeks::Pair>& pairs, Moment now) {
  for (const auto& [first, second] : pairs) {
    const std::array seekers{remove(first.player.id), remove(second.player.id)};
    const GameStarter::Pairing pairing{.terms = first.terms,
                                       .first = first.player,
                                       .second = second.player,
                                       .is_public = true,
                                       .grace = core_.limits.game.first_move};
    games_.start(pairing, now, [this, seekers](const Objection& refusal, Moment then) {
      // They go on seeking if the store is only away for a while.
      const bool may_work_later = refusal && refusal->code == protocol::ErrorCode::unavailable;
      for (const auto& seeker : seekers) {
        if (seeker && may_work_later && core_.shards.has(Topic::presence())) add(*seeker, then.instant);
      }
    });
  }
}

void QuickPairing::tick(Moment now) {
  if (now.instant < next_round_) return;
  next_round_ = now.instant + round_interval;
  if (core_.commits.is_open()) start_games(seeks_.match(now.instant), now);
  for (auto& [player, seeker] : seekers_) {
    const protocol::Seeking progress = progress_of(seeker.seek, core_.site, now.instant);
    if (progress.window == seeker.told.window && progress.computer == seeker.told.computer) continue;
    seeker.told = progress;
    seeker.session->send(progress);
  }
}

}  // namespace othello::services
