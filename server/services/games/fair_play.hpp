#pragma once

#include <functional>

#include "server/services/interfaces.hpp"

namespace othello::services {

class GameHost;

class FairPlay final : public EngineGuard {
 public:
  FairPlay(Core& core, const GameHost& host) : core_(core), host_(host) {}

  void vet(const Caller& caller, const Game& game, int from, Moment now,
           const std::function<void(const Objection&, Moment)>& done) const override;

 private:
  Core& core_;
  const GameHost& host_;
};

}  // namespace othello::services
