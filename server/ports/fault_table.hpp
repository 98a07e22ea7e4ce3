#pragma once

#include <optional>

#include "server/model/game/fault.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

class FaultTable {
 public:
  /// Of each bot. So many of its games are searched for losses, too.
  static constexpr int most_kept = 200;

  virtual ~FaultTable() = default;

  virtual std::optional<game::BotFault> find(PlayerId bot, GameCode game) const = 0;
  virtual void add(PlayerId bot, GameCode game, const game::BotFault& fault, WallTime ended) = 0;
};

}  // namespace othello::ports
