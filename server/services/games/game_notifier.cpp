#include "server/services/games/game_notifier.hpp"

namespace othello::services {

void GameNotifier::tell(const GameNotice& notice) const {
  hear(notice);
  core_.cluster.spread(notice);
}

void GameNotifier::tell_rating(const protocol::Player& rated) const {
  hear_rating(rated);
  core_.cluster.spread_rating(rated);
}

void GameNotifier::hear(const GameNotice& notice) const {
  const bool has_ended = notice.event == GameNotice::Event::ended;
  if (has_ended && notice.tournament) tournaments_.on_game_ended(*notice.tournament, notice.game);
  if (!has_ended && !notice.is_slow && notice.players.black && notice.players.white)
    core_.tell_all(&Service::on_paired, ByColor<PlayerId>{*notice.players.black, *notice.players.white});
  for (const Color color : both_colors) {
    const auto id = notice.players[color];
    OnlinePlayer* player = id ? core_.sessions.find(*id) : nullptr;
    if (player == nullptr) continue;
    if (has_ended) {
      player->unfinished.erase(notice.game);
    } else {
      player->unfinished.insert(notice.game);
    }
    if (notice.event == GameNotice::Event::announced)
      player->send(
          protocol::GameStarted{notice.game, color, notice.tournament, protocol::if_set(notice.is_slow)});
  }
}

void GameNotifier::hear_rating(const protocol::Player& rated) const {
  OnlinePlayer* player = core_.sessions.find(rated.id);
  if (player == nullptr || !rated.member) return;
  player->profile.member = rated.member;
  player->send(protocol::AccountNews{player->profile, player->standing});
}

}  // namespace othello::services
