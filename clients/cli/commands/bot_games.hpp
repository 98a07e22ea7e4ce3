#pragma once

#include <algorithm>
#include <map>
#include <optional>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/commands/bot_seat.hpp"

namespace othello::cli {

/// A bot's games, and the limits that keep opponents from tying it up.
struct BotGames {
  /// They share the one engine, so more would cost each its clock.
  static constexpr int most_at_once = 4;

  /// Untimed games that opponents may leave hanging. With no bound, they would fill the server's limit on
  /// games.
  static constexpr int most_stalled = 8;

  /// Likewise for slow games, which it never gives up.
  static constexpr int most_slow = 20;

  std::map<protocol::GameCode, BotSeat> seats;
  int ended = 0;
  int won = 0;
  int lost = 0;

  std::ptrdiff_t under_way() const {
    return std::ranges::count_if(seats, [](const auto& entry) { return entry.second.is_under_way(); });
  }

  bool wants_more(const BotOrders& orders) const {
    return !orders.games || ended + under_way() < *orders.games;
  }

  /// A stalled game costs the engine nothing, and may never go on.
  bool has_room(const BotOrders& orders) const {
    const auto busy = std::ranges::count_if(seats, [&](const auto& entry) {
      return entry.second.is_under_way() && !entry.second.is_stalled(orders.patience);
    });
    return busy < (orders.seat.computer ? 1 : most_at_once) && wants_more(orders);
  }

  /// Two for each opponent, so that one cannot take all places. A run of so many games is not to last for
  /// weeks.
  bool takes_slow_game(const BotOrders& orders, std::optional<protocol::PlayerId> other) const {
    int all = 0;
    int theirs = 0;
    for (const auto& [code, seat] : seats) {
      if (!seat.is_slow() || seat.view.has_ended()) continue;
      ++all;
      const auto& player = seat.view.room.players[opponent(seat.view.color.value_or(Color::black))];
      theirs += player && player->id == other ? 1 : 0;
    }
    return all < most_slow && theirs < 2 && (!orders.games || orders.seat.wanted.is_slow());
  }

  /// Its owner has chosen the opponent of a game that it was sent to, and a tournament has its own forfeits.
  bool has_waited_enough(const BotOrders& orders, const BotSeat& seat) const {
    if (orders.game || seat.is_slow() || seat.view.room.settings.tournament ||
        !seat.is_stalled(orders.patience))
      return false;
    const auto hangs = [&](const BotSeat& any) {
      return !any.view.room.settings.clock && any.is_stalled(orders.patience);
    };
    const auto is_newer = [&](const auto& entry) {
      return hangs(entry.second) && entry.second.turn_began > seat.turn_began;
    };
    return seat.awaits_a_first_move() ||
           (hangs(seat) && std::ranges::count_if(seats, is_newer) >= most_stalled);
  }
};

}  // namespace othello::cli
