#pragma once

#include <chrono>
#include <optional>

#include "clients/cli/play/view.hpp"
#include "engine/bridge/player.hpp"

namespace othello::cli {

/// One game of a bot's, and how its opponent is behaving.
struct BotSeat {
  using Clock = std::chrono::steady_clock;

  View view;
  bool has_state = false;
  /// After a refusal.
  Instant not_before;
  Instant since = Clock::now();
  Instant turn_began = Clock::now();

  bool has_company() const {
    return view.color && view.room.players[opponent(*view.color)].value_or(protocol::Seat{}).connected;
  }

  /// Players come and go in it, and so may the bot.
  bool is_slow() const { return view.room.settings.is_slow(); }

  /// A game that its opponent has left does not count, or anyone could block the bot.
  bool is_under_way() const {
    constexpr std::chrono::seconds time_to_come{5};
    return view.state.status == protocol::Status::playing &&
           (has_company() || is_slow() || Clock::now() - since < time_to_come);
  }

  /// Left long ago, where no win can be claimed.
  bool is_deserted() const {
    constexpr std::chrono::minutes longest_wait{10};
    return !view.has_ended() && !is_slow() && !view.room.settings.tournament && !has_company() &&
           Clock::now() - view.room_came > longest_wait;
  }

  /// Whether the opponent has been on turn for longer than `patience`.
  bool is_stalled(std::chrono::seconds patience) const {
    return view.state.status == protocol::Status::playing && !view.is_my_turn() &&
           Clock::now() - turn_began > patience;
  }

  bool has_lost_on_time() const {
    const auto& result = view.state.result;
    return result && result->winner != view.color &&
           (result->reason == Reason::timeout || result->reason == Reason::forfeit);
  }

  bool awaits_a_first_move() const {
    const Game game = view.game();
    return game.last_ply_of(game.turn()).value_or(-1) < view.room.settings.opening_plies;
  }

  std::optional<bridge::Clocks> clocks() const {
    const auto& control = view.room.settings.clock;
    const auto& reading = view.state.clock;
    if (!control || !reading) return std::nullopt;
    bridge::Clocks clocks{control->initial, control->increment.value_or(protocol::Millis{}), reading->left};
    if (reading->running)
      clocks.left[*reading->running] -= std::chrono::floor<protocol::Millis>(Clock::now() - view.state_came);
    if (!control->is_per_move()) return clocks;
    // Engines know only a time for the whole game, of which they take a share. Days would block the other
    // games.
    clocks.initial = std::min<protocol::Millis>(clocks.initial, std::chrono::minutes(5));
    for (const Color color : both_colors) clocks.left[color] = std::min(clocks.left[color], clocks.initial);
    return clocks;
  }
};

}  // namespace othello::cli
