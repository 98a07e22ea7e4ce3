#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "engine/bridge/player.hpp"
#include "engine/search/dice.hpp"

/// The players that a command line can name.
namespace othello::tool {

inline constexpr std::string_view player_forms =
    "random, a level from 1 to 8, engine, engine:WEIGHTS, codingame:COMMAND, gtp:COMMAND or nboard:COMMAND";

struct Thinking {
  /// Of "engine", which otherwise takes 100 ms.
  std::optional<bridge::Millis> move_time;
  /// For "engine" in place of the time, and for NBoard engines.
  std::optional<int> depth;
};

/// `name` has one of the `player_forms`, or it throws `std::invalid_argument`. `dice` must outlive the
/// player. An outside engine starts with `setup`, and the command and protocol that `name` gives.
std::unique_ptr<bridge::Player> player_called(std::string_view name, const Thinking& thinking,
                                              search::Dice& dice, bridge::EngineSetup setup = {});

}  // namespace othello::tool
