#include "server/services/accounts/departures.hpp"

#include <algorithm>
#include <chrono>

namespace othello::runtime {

void Departures::on_leaver(PlayerId leaver) {
  with_.rooms.note_leaver(leaver);
  next_look_ = {};
}

void Departures::tick(Instant now) {
  constexpr int most_at_once = 50;
  if (now < next_look_ || reads_ > 0) return;
  next_look_ = now + std::chrono::minutes(1);

  const auto find = [](const Tables& tables) {
    std::vector<Leaver> leavers;
    for (const PlayerId id : tables.roll.leavers(most_at_once)) {
      Leaver& leaver = leavers.emplace_back(Leaver{id});
      for (const auto& [tournament, rounds] : tables.shelf.involving(id)) {
        if (is_due(tournament, tournament::Depart{id})) leaver.tournaments.push_back(tournament.code);
      }
    }
    return leavers;
  };
  ++reads_;
  with_.store.read<std::vector<Leaver>>(
      find, [this](const protocol::Refusal& /*refusal*/, Moment /*then*/) { --reads_; },
      [this](const std::vector<Leaver>& leavers, Moment then) {
        --reads_;
        if (!leavers.empty()) next_look_ = std::min(next_look_, then.instant + retry_delay);
        for (const Leaver& leaver : leavers) see_off(leaver);
      });
}

/// The games are read after the tournaments: one that has let the player go starts no more for them.
void Departures::see_off(const Leaver& leaver) {
  ++reads_;
  with_.players.load_player({leaver.id}, [this, leaver](const std::optional<StoredPlayer>& stored) {
    const Moment now = with_.watchdog.now();
    --reads_;
    if (!stored || !stored->account.has_left()) return;
    for (const protocol::TournamentCode code : leaver.tournaments) {
      if (with_.shards.has(Topic::of(code)))
        with_.tournaments.submit(code, tournament::Depart{leaver.id}, {.arrival = now}, now);
    }
    for (const GameCode code : stored->unfinished) {
      if (with_.shards.has(Topic::of(code)))
        with_.rooms.submit(code, {Desert{leaver.id}, {.arrival = now}}, now);
    }
    if (!leaver.tournaments.empty() || !stored->unfinished.empty()) return;
    const auto note = [id = leaver.id](accounts::AccountTable& roll) {
      roll.note_gone(id);
      return accounts::Changed{};
    };
    with_.store.write(note, now, Caller{.arrival = now});
  });
}

}  // namespace othello::runtime
