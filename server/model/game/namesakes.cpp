#include "server/model/game/namesakes.hpp"

#include <algorithm>

#include "engine/text/unicode.hpp"
#include "protocol/names.hpp"
#include "server/model/game/record.hpp"

namespace othello::game {

std::string marked_name(const protocol::Player& player) {
  constexpr std::size_t room = 26;
  return cut_to(player.name, room) + " #" + player.id.text().substr(0, 4);
}

protocol::Player told_from(protocol::Player player, const protocol::Player& other) {
  // No guest has a member's name or the computer's.
  const auto is_guest = [](const protocol::Player& each) {
    return !each.member && !each.name.empty() && !is_computer(each.id);
  };
  if (player.id == other.id || !is_guest(player) || !is_guest(other) ||
      !protocol::skeletons_of(player.name).resemble(protocol::skeletons_of(other.name)))
    return player;
  player.name = marked_name(player);
  return player;
}

ByColor<protocol::Player> told_apart(const ByColor<protocol::Player>& players) {
  ByColor<protocol::Player> shown{told_from(players.black, players.white), players.white};
  if (shown.black.name != players.black.name) shown.white.name = marked_name(players.white);
  return shown;
}

}  // namespace othello::game
