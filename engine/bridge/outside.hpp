#pragma once

#include <optional>
#include <string>

#include "engine/bridge/player.hpp"

namespace othello::bridge {

/// Another program as a player. Engines know only Black-first games, so a White-first one is shown to them in
/// the mirror.
class Outside : public Player {
 public:
  std::optional<Square> choose(GameId id, const Game& game, const std::optional<Clocks>& clocks) final;

 protected:
  /// The word that should name the move.
  virtual std::string ask(GameId id, const Game& game, const std::optional<Clocks>& clocks) = 0;
  /// Ends the process that was asked, which may still owe an answer or have a wrong board.
  virtual void discard(GameId id) = 0;
};

}  // namespace othello::bridge
