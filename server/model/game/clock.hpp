#pragma once

#include <array>
#include <cstdint>

#include "engine/rules/game.hpp"
#include "protocol/values.hpp"
#include "server/model/game/time.hpp"

namespace othello::game {

using protocol::TimeControl;

/// Each side has over an hour, at the start or by the increments of a whole game.
bool is_long(const TimeControl& control);

/// What is stored of the players' time. The turn in progress is timed by the room.
struct Clock {
  /// As the current turn began, or as the game ended.
  ByColor<Millis> left;
  /// The mover's milliseconds after each ply, for takebacks and game records.
  std::array<std::uint32_t, Game::max_plies> after_ply{};

  void charge(Color color, Millis spent) { left[color] -= std::min(spent, left[color]); }
  /// Notes the time after `game`'s last ply.
  void log(const Game& game);
  /// Sets both clocks to what they showed when `earlier` was the whole game.
  void rewind(const Game& earlier, const TimeControl& control);
  bool operator==(const Clock&) const = default;
};

/// How much network lag a player is forgiven. The server measures the lag, but a client can inflate it by
/// answering pings late, so refunds come from a balance that grows a little with each move.
class LagQuota {
 public:
  LagQuota() = default;
  explicit LagQuota(const TimeControl& control);

  /// The most that the next move is refunded.
  Millis allowance(Millis lag) const { return std::min({lag, balance_, most_a_move}); }
  void settle(Millis refunded) { balance_ = std::min(balance_ - refunded + gain_, moves_saved * gain_); }

 private:
  static constexpr Millis most_a_move{1000};
  static constexpr int moves_saved = 3;

  Millis gain_{};
  Millis balance_{};
};

}  // namespace othello::game
