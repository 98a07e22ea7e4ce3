#include "server/services/games/game_notifier.hpp"

namespace othello::runtime {

void GameNotifier::tell(GameNotice::Event event, const game::GameRecord& record) const {
  tell({event, record.code, record.players, record.tournament});
}

void GameNotifier::tell(const GameNotice& notice) const {
  hear(notice);
  if (with_.neighbours != nullptr) with_.neighbours->spread(notice);
}

void GameNotifier::tell_rating(const protocol::Player& rated) const {
  hear_rating(rated);
  if (with_.neighbours != nullptr) with_.neighbours->spread_rating(rated);
}

void GameNotifier::hear(const GameNotice& notice) const {
  const bool has_ended = notice.event == GameNotice::Event::ended;
  if (has_ended && notice.tournament) with_.on_end(*notice.tournament, notice.game);
  for (const Color color : both_colors) {
    const auto id = notice.players[color];
    OnlinePlayer* player = id ? with_.sessions.find(*id) : nullptr;
    if (player == nullptr) continue;
    if (has_ended) {
      player->unfinished.erase(notice.game);
    } else {
      player->unfinished.insert(notice.game);
    }
    if (notice.event == GameNotice::Event::announced)
      player->send(protocol::GameStarted{notice.game, color, notice.tournament});
  }
}

void GameNotifier::hear_rating(const protocol::Player& rated) const {
  OnlinePlayer* player = with_.sessions.find(rated.id);
  if (player == nullptr || !rated.member) return;
  player->profile.member = rated.member;
  player->send(protocol::AccountNews{player->profile, player->standing});
}

}  // namespace othello::runtime
