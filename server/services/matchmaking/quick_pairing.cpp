#include "server/services/matchmaking/quick_pairing.hpp"

#include <array>
#include <chrono>
#include <optional>
#include <vector>

namespace othello::services {

namespace {

constexpr std::chrono::seconds round_interval{1};
/// The key of a seek's fallback message. Those of challenges are their ids.
constexpr std::uint64_t seek_fallback = ~std::uint64_t{0};

protocol::Seeking progress_of(const lobby::Seek& seek, Instant now) {
  return {seek.terms, seek.window(now), seek.computer(now)};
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
  add({seek, caller.session}, now.instant);
  caller.acknowledge();
  if (core_.commits.is_open()) start_games(seeks_.match(seek, now.instant), now);
}

void QuickPairing::handle(const protocol::CancelSeek& /*request*/, const Caller& caller, Moment /*now*/) {
  remove(caller.player().profile.id);
  caller.acknowledge();
}

void QuickPairing::on_close(Session& session, Moment /*now*/, std::optional<Instant> /*lost_since*/) {
  const auto seeker = session.player ? seekers_.find(session.player->profile.id) : seekers_.end();
  if (seeker != seekers_.end() && seeker->second.session.get() == &session) remove(seeker->first);
}

void QuickPairing::on_paired(const ByColor<PlayerId>& players) {
  for (const Color color : both_colors) {
    const auto seeker = seekers_.find(players[color]);
    if (seeker != seekers_.end() && !seeker->second.seek.player.is_bot()) remove(players[color]);
  }
}

void QuickPairing::on_shards_lost(ShardSet shards, Moment /*now*/) {
  if (!Topic::presence().is_in(shards)) return;
  while (!seekers_.empty()) remove(seekers_.begin()->first);
}

void QuickPairing::add(Seeker seeker, Instant now) {
  const PlayerId player = seeker.seek.player.id;
  if (seeker.session->peer == nullptr || seekers_.contains(player)) return;
  seeker.told = progress_of(seeker.seek, now);
  seeker.session->send(seeker.told);
  seeker.session->peer->set_fallback(seek_fallback, payload_of(protocol::Seeking{}));
  seeks_.add(seeker.seek);
  seekers_.emplace(player, std::move(seeker));
}

std::optional<QuickPairing::Seeker> QuickPairing::remove(PlayerId player) {
  auto entry = seekers_.extract(player);
  if (!entry) return std::nullopt;
  seeks_.remove(entry.mapped().seek);
  const Session& session = *entry.mapped().session;
  session.send(protocol::Seeking{});
  if (session.peer != nullptr) session.peer->set_fallback(seek_fallback, nullptr);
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
    const protocol::Seeking progress = progress_of(seeker.seek, now.instant);
    if (progress.window == seeker.told.window && progress.computer == seeker.told.computer) continue;
    seeker.told = progress;
    seeker.session->send(progress);
  }
}

}  // namespace othello::services
