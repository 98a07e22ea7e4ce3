#include "clients/cli/commands/bot_twins.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>
#include <thread>

namespace othello::cli {
namespace {

bool is_in_league_already(const Identity& identity, Client& client) try {
  const auto card = client.query<protocol::Scorecard>(
      protocol::AskScorecard{{protocol::league_code}, client.welcome().player.id});
  const protocol::ArenaState state = card.placing.arena.value_or(protocol::ArenaScore{}).state;
  if (state != protocol::ArenaState::playing || card.pairings.empty() || card.pairings.front().games.empty())
    return state == protocol::ArenaState::waiting;
  return !is_orphan(identity, client, card.pairings.front().games.back().game);
} catch (const Refused&) {
  return false;
}

}  // namespace

bool is_orphan(const Identity& identity, const Client& client, protocol::GameCode code) {
  const auto game = look_up(identity, code);
  return game && std::ranges::any_of(both_colors, [&](Color color) {
           const auto& player = game->room.players[color];
           return player && player->id == client.welcome().player.id && !player->connected;
         });
}

void refuse_second_process(const Identity& identity, Client& client) {
  if (!is_in_league_already(identity, client)) return;
  // The league takes a moment to miss one that has just stopped.
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  if (is_in_league_already(identity, client))
    throw std::runtime_error("another process is playing this bot in the league: stop that one first");
}

}  // namespace othello::cli
