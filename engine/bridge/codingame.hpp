#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine/bridge/player.hpp"

/// Programs written for CodinGame's Othello, as docs/bots.md describes them.
namespace othello::bridge {

/// A line such as "EXPERT d3 MSG good luck".
struct CodinGameReply {
  /// As it was written, and not always a square.
  std::string move;
  /// It asks for the opponent's moves in every later turn.
  bool is_expert = false;

  static CodinGameReply read(std::string_view line);
};

std::unique_ptr<Player> start_codingame(const EngineSetup& setup);

}  // namespace othello::bridge
