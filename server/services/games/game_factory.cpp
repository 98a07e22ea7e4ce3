#include "server/services/games/game_factory.hpp"

#include <functional>

namespace othello::runtime {

void GameFactory::start(const Pairing& pairing, Moment now, const std::function<void(bool, Moment)>& done) {
  if (!with_.watchdog.can_commit()) {
    done(false, now);
    return;
  }
  const Color color = color_of(pairing.color, with_.random);
  game::NamedRecord stored;
  stored.profiles[color] = pairing.first;
  stored.profiles[opponent(color)] = pairing.second;
  stored.record = with_.rooms.draft(pairing.terms, {stored.profiles.black.id, stored.profiles.white.id}, now);
  stored.record.is_public = pairing.is_public;
  stored.record.grace = pairing.grace;
  with_.watchdog.commit({.games = {stored.record}, .newcomers = {pairing.first, pairing.second}}, now.instant,
                        [this, stored, done](Committed outcome, Moment then) {
                          if (outcome == Committed::stored) with_.rooms.open(stored, then);
                          // If it was stored after all, this starts its deadline.
                          if (outcome == Committed::in_doubt)
                            with_.rooms.submit(stored.record.code, {Wake{}, {.arrival = then}}, then);
                          done(outcome == Committed::stored, then);
                        });
}

}  // namespace othello::runtime
