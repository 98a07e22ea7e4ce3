#pragma once

#include <optional>

#include "server/model/game/decide.hpp"

/// The steps that decisions share.
namespace othello::game {

using protocol::ErrorCode;
using protocol::Refusal;

/// Refuses anyone without a seat.
Objection unless_seated(const Room& room, PlayerId player);
/// Refuses anyone but a player of a game in progress, in the protocol's order.
Objection unless_playing(const Room& room, PlayerId player);
/// The colour of a player who is known to be seated.
Color seat(const Room& room, PlayerId player);

/// What the player on turn has used of this turn, on either kind of clock.
Millis time_used(const Room& room, Moment now);
/// The room's record with the next revision and version.
GameRecord next_record(const Room& room, Moment now);
/// The same for a change of offers alone, which keeps the version.
Change with_offers(const Room& room, const Offers& offers);
/// Starts a game whose seats are taken.
void start(GameRecord& record, const Context& context);
/// Ends the game off the board, or aborts it if there is no result. The running clock stops where it is.
Change end_game(const Room& room, const std::optional<Result>& result, Moment now);

}  // namespace othello::game
