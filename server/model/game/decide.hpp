#pragma once

#include <optional>
#include <variant>

#include "protocol/client_message.hpp"
#include "server/model/game/room.hpp"

/// What requests do to a game. Nothing here changes anything, reads a clock or draws a random number.
namespace othello::game {

struct Context {
  PlayerId player;
  /// When the request reached the server, which may be before its turn in the room's queue.
  Moment arrival;
  /// An unused code, for the requests that can start a game.
  GameCode new_code;
  /// A balanced opening for them, with either colour first.
  const Game* opening = nullptr;
  bool is_member = false;
  /// The other seat is the player's own bot's, their owner's, or that of another bot of their owner.
  bool is_own_opponent = false;
  /// The opponent is deleted or banned.
  bool has_opponent_left = false;
};

using Decision = Outcome<Change>;

/// The first record of a game with empty seats.
GameRecord new_record(const protocol::Terms& terms, const Context& context);
/// The first record of a game whose creator sits as `color`. Against the computer, it starts at once.
GameRecord create(const protocol::Create& request, Color color, Color default_first, const Context& context);

/// The first record of a game in which the server seats both players. `context.player` is not used.
GameRecord pair(const protocol::Terms& terms, const ByColor<PlayerId>& players, const Context& context);

/// Check `flag_fall` first: these take it that the player on turn still has time.
Decision decide(const Room& room, const protocol::Join& request, const Context& context);
Decision decide(const Room& room, const protocol::Move& request, const Context& context);
Decision decide(const Room& room, const protocol::Resign& request, const Context& context);
Decision decide(const Room& room, const protocol::Abort& request, const Context& context);
Decision decide(const Room& room, const protocol::Claim& request, const Context& context);
Decision decide(const Room& room, const protocol::Offer& request, const Context& context);
Decision decide(const Room& room, const protocol::Accept& request, const Context& context);
Decision decide(const Room& room, const protocol::Decline& request, const Context& context);

Decision decide(const Room& room, const protocol::SetConditionalMoves& request, const Context& context);

/// Whoever leaves a game takes their offer of a rematch along. Losing the connection is not leaving.
std::optional<Change> leave(const Room& room, PlayerId player);
/// The end of a game that is still on, for a player who is deleted or banned.
std::optional<Change> desert(const Room& room, PlayerId player, Moment now);

/// Gives a guest's seat to the member who has adopted them, unless that member has the other.
std::optional<Change> hand_over(const Room& room, PlayerId guest, PlayerId heir);

/// A director's end to a game that is still on; without a result, it is aborted.
std::optional<Change> adjudicate(const Room& room, const std::optional<Result>& result, Moment now);

/// The loss on time, or the end for want of a first move, if it is due.
std::optional<Change> flag_fall(const Room& room, Moment now);
/// The abort of a game that nobody joined or that both players left, if it is due by a time that has
/// certainly come.
std::optional<Change> expiry(const Room& room, WallTime certain, Moment now);

}  // namespace othello::game
