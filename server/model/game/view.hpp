#pragma once

#include <string>

#include "protocol/documents.hpp"
#include "protocol/server_message.hpp"
#include "server/model/game/room.hpp"

/// A game as the protocol shows it.
namespace othello::game {

protocol::State state_of(const Room& room, Moment now);
protocol::Room room_of(const Room& room, const ByColor<protocol::Player>& profiles, int spectators,
                       Moment now);
/// Whose clock runs, and why none does, with either kind of clock.
std::optional<Color> running_in(const Room& room, SiteTime now);
std::optional<protocol::Pause> pause_in(const Room& room, SiteTime now);
/// The room as shown to those who got a private game's code from a profile: without its offers and chat, and
/// without the codes of its rematch and tournament.
protocol::Room for_strangers(protocol::Room room);
protocol::Summary summary_of(const NamedRecord& stored, Moment now);
protocol::HistoryDocument history_of(const GameRecord& record);

}  // namespace othello::game
