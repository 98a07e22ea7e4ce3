#pragma once

#include <functional>
#include <optional>

#include "server/core/caller.hpp"
#include "server/core/outage_monitor.hpp"

namespace othello::runtime {

/// The one guard on the engine's help: reviews, move values, and games against the computer. Nobody gets it
/// for a position that they or their bots are playing against another person, or for one a move further on,
/// however the board is turned and whichever colour is which.
class FairPlay {
 public:
  struct Services {
    GameReader& games;
    OutageMonitor& watchdog;
    /// Null unless the game is in memory.
    std::function<const game::GameRecord*(GameCode)> find;
  };
  using Verdict = std::function<void(const Objection&, Moment)>;

  explicit FairPlay(Services services) : with_(std::move(services)) {}

  /// Judges the positions of `game` from ply `from` on. `done` may run before this returns.
  void vet(const OnlinePlayer& player, const Game& game, int from, Moment now, const Verdict& done) const;

 private:
  Services with_;
};

}  // namespace othello::runtime
