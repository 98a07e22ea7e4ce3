#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "clients/cli/terminal/style.hpp"
#include "protocol/server_message.hpp"

namespace othello::cli {

using Instant = std::chrono::steady_clock::time_point;

/// A game as this terminal last heard of it.
struct View {
  /// Empty for a spectator.
  std::optional<Color> color;
  protocol::Room room;
  protocol::State state;
  /// Countdowns run from when their message came.
  Instant room_came;
  Instant state_came;
  /// Shown on the board in place of the marks for legal moves.
  std::vector<search::MoveScore> values;
  /// The kind of the opponent's latest offer, which is the one that was shown last.
  std::optional<protocol::OfferKind> latest_offer;

  /// A state has no passes in it, so the engine finds them.
  Game game() const;
  bool is_my_turn() const { return color && state.turn == color; }
  bool has_ended() const { return protocol::has_ended(state.status); }
  /// What the opponent is asking for, if anything; of several things, the latest.
  std::optional<protocol::OfferKind> offer_to_answer() const;
  std::optional<protocol::OfferKind> my_offer() const;
  /// Until this player may claim the win, if they are waiting for that.
  std::optional<protocol::Millis> time_to_claim(Instant now) const;
};

/// The board with its coordinates and marks, and the players beside it.
std::string draw_board(const View& view, const Style& style, Instant now);

/// The line that is typed on, with the clocks as of `now`. Plain ASCII, so that its width is its length.
std::string prompt_of(const View& view, Instant now);

}  // namespace othello::cli
