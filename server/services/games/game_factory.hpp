#pragma once

#include <functional>
#include <optional>

#include "server/services/games/game_host.hpp"

namespace othello::services {

class GameFactory final : public GameStarter {
 public:
  GameFactory(Core& core, GameHost& host) : core_(core), host_(host) {}

  Objection unless_free(const Caller& caller, std::optional<PlayerId> opponent) const override {
    return host_.quota.unless_free(caller, opponent);
  }
  void start(const Pairing& pairing, Moment now, std::function<void(const Objection&, Moment)> done) override;

 private:
  Core& core_;
  GameHost& host_;
};

}  // namespace othello::services
