#pragma once

#include <functional>
#include <optional>

#include "server/services/games/game_host.hpp"

namespace othello::runtime {

/// Starts games between two players who have agreed to one, and tells them with `game_started`.
class GameFactory {
 public:
  struct Services {
    OutageMonitor& watchdog;
    Random& random;
    GameHost& rooms;
  };
  struct Pairing {
    protocol::Terms terms;
    protocol::Player first;
    protocol::Player second;
    /// Of `first`.
    protocol::ColorChoice color = protocol::ColorChoice::random;
    bool is_public = false;
    std::optional<Millis> grace;
  };

  explicit GameFactory(const Services& services) : with_(services) {}

  /// If the game may not have been stored, `done` gets false, perhaps before this returns.
  void start(const Pairing& pairing, Moment now, const std::function<void(bool, Moment)>& done);

 private:
  Services with_;
};

}  // namespace othello::runtime
