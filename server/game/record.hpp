#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/rules/game.hpp"
#include "protocol/values.hpp"
#include "server/game/clock.hpp"
#include "server/game/time.hpp"

namespace othello::game {

using protocol::GameCode;
using protocol::PlayerId;
using protocol::Status;

/// All that is stored of a game. It is written whole on each change.
struct GameRecord {
  GameCode code;
  /// Counts writes, from 1.
  std::int64_t revision = 1;
  /// The protocol's: counts changes of position or status.
  std::int64_t version = 1;
  Status status = Status::waiting;
  bool is_public = false;
  /// The creator gave the start position.
  bool is_set_up = false;
  ByColor<std::optional<PlayerId>> players;
  Game game;
  std::optional<Clock> clock;
  std::optional<Result> result;
  std::optional<GameCode> rematch;
  WallTime created_at;
  /// When `version` last grew.
  WallTime updated_at;

  std::optional<Color> seat_of(PlayerId player) const {
    if (players.black == player) return Color::black;
    if (players.white == player) return Color::white;
    return std::nullopt;
  }

  bool has_ended() const { return protocol::has_ended(status); }
  bool both_have_moved() const { return game.last_ply_of(Color::black) && game.last_ply_of(Color::white); }
  /// The player on turn can lose on time, so the game must be in memory even if nobody follows it.
  bool is_ticking() const { return clock && status == Status::playing && both_have_moved(); }

  bool operator==(const GameRecord&) const = default;
};

/// A record with its players' current names; an empty seat's is empty.
struct NamedRecord {
  GameRecord record;
  ByColor<std::string> names;
};

}  // namespace othello::game
