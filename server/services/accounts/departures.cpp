#include "server/services/accounts/departures.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "server/model/tournament/decide.hpp"

namespace othello::services {

void Departures::on_leaver(PlayerId leaver) {
  games_.note_leaver(leaver);
  next_look_ = {};
}

void Departures::tick(Moment now) {
  if (now.instant < next_look_ || std::exchange(is_reading_, true)) return;
  next_look_ = now.instant + std::chrono::minutes(1);
  core_.store.read<std::vector<Leaver>>(Lane::browse, {}, leavers_in,
                                        [this](const Outcome<std::vector<Leaver>>& leavers, Moment then) {
                                          is_reading_ = false;
                                          if (!leavers || leavers->empty()) return;
                                          next_look_ = std::min(next_look_, then.instant + retry_delay);
                                          for (const Leaver& leaver : *leavers) see_off(leaver, then);
                                        });
}

std::vector<Departures::Leaver> Departures::leavers_in(const Tables& tables) {
  constexpr int most_at_once = 50;
  std::vector<Leaver> leavers;
  for (const PlayerId id : tables.accounts->leavers(most_at_once)) {
    Leaver& leaver = leavers.emplace_back(Leaver{id});
    for (const tournament::Tournament& each : tables.tournaments->involving(id)) {
      if (is_due(each, tournament::Depart{id})) leaver.tournaments.push_back(each.code);
    }
    // In this order, since a tournament that has let the player go starts no more games for them.
    leaver.games = tables.games->unfinished_of(id);
  }
  return leavers;
}

void Departures::see_off(const Leaver& leaver, Moment now) {
  for (const TournamentCode code : leaver.tournaments) tournaments_.remove(code, leaver.id, now);
  for (const GameCode code : leaver.games) games_.desert(code, leaver.id, now);
  if (!leaver.tournaments.empty() || !leaver.games.empty()) return;
  const auto note = [id = leaver.id](Tables& tables) {
    tables.accounts->note_gone(id);
    return true;
  };
  core_.store.write<bool>({}, note, now, [](const Outcome<bool>& /*noted*/, Moment /*then*/) {});
}

}  // namespace othello::services
