#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/game.hpp"
#include "protocol/server_message.hpp"
#include "server/model/game/clock.hpp"
#include "server/model/game/time.hpp"
#include "server/model/game/vacation.hpp"

namespace othello::game {

using protocol::GameCode;
using protocol::PlayerId;
using protocol::Status;

/// The computer sits in games as a player whose id is its level. Other ids are 60 random bits.
constexpr PlayerId computer_at(int level) {
  return PlayerId(level);
}

constexpr bool is_computer(std::optional<PlayerId> player) {
  constexpr std::uint64_t reserved_ids = 8;
  return player && player->value() >= 1 && player->value() <= reserved_ids;
}

struct Offers {
  protocol::StandingOffers standing;
  ByColor<std::array<int, 3>> unaccepted;

  int& count(Color color, protocol::OfferKind kind) {
    return unaccepted[color][static_cast<std::size_t>(kind)];
  }
  bool operator==(const Offers&) const = default;
};

/// The numbers are on disk.
enum class Reminder : std::uint8_t { none, day_left, hour_left };

/// The turn in progress of a slow game, or its wait for an opponent.
struct SlowTurn {
  SiteTime began;
  /// A vacation, or a search, has put off what comes next until then at least.
  SiteTime put_off_until;
  /// The last one that the mover has had.
  Reminder reminder = Reminder::none;

  bool operator==(const SlowTurn&) const = default;
};

/// Moves from the present position, of both sides, that end with one of their owner's.
using ConditionalLine = std::vector<Square>;

/// All that is stored of a game, but for its chat. It is written whole on each change.
struct GameRecord {
  GameCode code;
  /// Counts writes, from 1.
  std::int64_t revision = 1;
  /// The protocol's: counts changes of position or status.
  std::int64_t version = 1;
  Status status = Status::waiting;
  /// `terms.first` is the side to move at the start of `game`.
  protocol::Terms terms;
  bool is_public = false;
  /// The creator gave the start position.
  bool is_set_up = false;
  bool has_chat = true;
  /// A takeback has undone a side's first move after the clocks began, and they go on running.
  bool keeps_ticking = false;
  /// How many of the moves are a balanced opening, which is drawn as the game starts.
  std::uint8_t opening_plies = 0;
  ByColor<std::optional<PlayerId>> players;
  Game game;
  /// All zero unless the terms have a clock.
  Clock clock;
  /// How long each player has for their first move. It is dropped once both have moved.
  std::optional<Millis> grace;
  /// Both are only for slow games.
  SlowTurn slow_turn;
  ByColor<std::vector<ConditionalLine>> conditional;
  Offers offers;
  std::optional<Result> result;
  /// Empty if the server or a director aborted it.
  std::optional<Color> aborted_by;
  std::optional<GameCode> rematch;
  std::optional<protocol::TournamentCode> tournament;
  WallTime created_at;
  /// When `version` last grew.
  WallTime updated_at;

  std::optional<Color> seat_of(PlayerId player) const {
    if (players.black == player) return Color::black;
    if (players.white == player) return Color::white;
    return std::nullopt;
  }

  bool has_ended() const { return protocol::has_ended(status); }
  /// The level of the computer, if that is one of the players.
  std::optional<int> computer() const {
    const auto player = is_computer(players.black) ? players.black : players.white;
    return player && is_computer(player) ? std::optional(static_cast<int>(player->value())) : std::nullopt;
  }
  bool awaits_computer() const { return status == Status::playing && is_computer(players[game.turn()]); }
  bool has_moved(Color color) const { return game.last_ply_of(color).value_or(-1) >= opening_plies; }
  bool both_have_moved() const { return has_moved(Color::black) && has_moved(Color::white); }
  /// Of a live clock.
  bool is_ticking() const {
    return terms.clock && !terms.is_slow() && status == Status::playing &&
           (keeps_ticking || both_have_moved());
  }
  bool is_slow_and_playing() const { return terms.is_slow() && status == Status::playing; }
  /// The move that the player on turn has left for this position.
  std::optional<Square> conditional_answer() const {
    const std::vector<ConditionalLine>& lines = conditional[game.turn()];
    return lines.empty() ? std::nullopt : std::optional(lines.front().front());
  }
  /// It is their move, in a game that would be missed: one against the computer only if it can be lost on
  /// time while they are away.
  bool waits_for(PlayerId player) const {
    return status == Status::playing && players[game.turn()] == player && !conditional_answer() &&
           (!computer() || terms.is_slow());
  }
  bool is_in_grace() const { return grace && status == Status::playing; }
  /// Time alone can end the game soon, so it must be in memory even if nobody follows it.
  bool has_deadline() const { return is_ticking() || is_in_grace(); }
  /// A result that was not played for changes no rating.
  bool changes_ratings() const {
    return terms.is_rated && result && result->reason != Reason::forfeit &&
           result->reason != Reason::adjudication;
  }
  /// It was called off, or given up, before both sides had moved, and nothing counts it. Such a game is
  /// deleted after some days.
  bool is_unplayed() const {
    const bool was_dropped = status == Status::aborted || (result && result->reason == Reason::resignation);
    return was_dropped && !both_have_moved() && !tournament && !changes_ratings();
  }
  /// Whether profiles show it. Any other game's code is its players' secret.
  bool is_listed() const { return is_public || terms.is_rated; }
  /// It was by link only, but profiles now give its code to anyone, so the code opens only the moves.
  bool is_shielded() const { return !is_public && terms.is_rated && status == Status::finished; }

  bool operator==(const GameRecord&) const = default;
};

/// Numbers grow within a game.
struct StoredLine {
  std::int64_t number = 0;
  protocol::ChatLine line;
};

/// A record with its players as they now are; an empty seat's has no name.
struct NamedRecord {
  GameRecord record;
  ByColor<protocol::Player> profiles;
  protocol::RatingChanges rating_changes;
  /// What its tournament counts for it, which the director may have corrected.
  std::optional<ByColor<int>> board_score;
  /// One of its players is deleted or banned.
  bool has_leaver = false;
  /// Oldest first. Lists leave it out.
  std::vector<StoredLine> chat;
  /// Only for a slow game that has not ended.
  ByColor<Vacations> vacations;
};

}  // namespace othello::game
