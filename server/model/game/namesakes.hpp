#pragma once

#include <string>

#include "protocol/values.hpp"

/// Guests choose their names freely, so two in one game may have the same. Each is then shown with a piece
/// of their id.
namespace othello::game {

std::string marked_name(const protocol::Player& player);

/// `player` as shown beside `other`.
protocol::Player told_from(protocol::Player player, const protocol::Player& other);

ByColor<protocol::Player> told_apart(const ByColor<protocol::Player>& players);

}  // namespace othello::game
