#include "server/services/games/game_factory.hpp"

#include <array>
#include <utility>

namespace othello::services {

void GameFactory::start(const Pairing& pairing, Moment now,
                        std::function<void(const Objection&, Moment)> done) {
  if (!core_.commits.is_open()) {
    done(unavailable(), now);
    return;
  }
  const Color color = color_of(pairing.color, core_.random);
  ByColor<PlayerId> players;
  players[color] = pairing.first.id;
  players[opponent(color)] = pairing.second.id;
  // At once, or another of their challenges could be accepted while this game is being stored.
  if (!pairing.terms.is_slow()) core_.tell_all(&Service::on_paired, players);
  game::GameRecord record = host_.draft(pairing.terms, players, /*opening=*/0, now);
  record.is_public = pairing.is_public;
  record.grace = pairing.grace;

  Commit commit{.games = {record}, .is_exclusive = pairing.condition != nullptr};
  if (pairing.condition) commit.steps.push_back(pairing.condition);
  ByColor<bool> aware;
  aware[color] = pairing.first.is_bot();
  aware[opponent(color)] = pairing.second.is_bot() || pairing.is_asked_by_second;
  commit.notify(notification::notices_of(nullptr, record, aware, now.site));
  commit.add([pairing](Tables& tables) {
    tables.accounts->add_guest(pairing.first);
    tables.accounts->add_guest(pairing.second);
  });
  const std::array places{host_.quota.reserve(players.black), host_.quota.reserve(players.white)};
  core_.commits.commit(
      std::move(commit), now.instant,
      [this, record, places, done = std::move(done)](Committed outcome, Moment then) {
        // One that is in doubt may have been stored, and then its deadline has to run.
        if ((outcome == Committed::stored || outcome == Committed::in_doubt) && !record.terms.is_slow())
          host_.wake(record.code, then);
        if (outcome != Committed::stored) {
          done(refusal_for(outcome), then);
          return;
        }
        ++core_.statistics.games_started;
        host_.announce(record);
        done(std::nullopt, then);
      });
}

}  // namespace othello::services
