#pragma once

#include <set>
#include <utility>

#include "server/services/interfaces.hpp"

namespace othello::services {

class GameHost;

class FairPlay final : public EngineGuard {
 public:
  FairPlay(Core& core, const GameHost& host) : core_(core), host_(host) {}

  /// Boards as their two bitboards, the smaller number first, so that it does not matter which colour is
  /// which.
  struct Shapes {
    std::set<std::pair<Bitboard, Bitboard>> boards;
    /// They also give a game away that was there up to so many moves ago.
    int plies_back = 0;
  };

  void vet(const Caller& caller, const Game& game, int from, Moment now, const Verdict& done) const override;
  void vet(const Caller& caller, const Position& position, Moment now, const Verdict& done) const override;
  void vet(const Requester& requester, PlayerId player, const Position& position,
           const Verdict& done) const override;
  ScreenMaker screens() const override;

 private:
  void vet_shapes(const Caller& caller, Shapes shapes, Moment now, const Verdict& done) const;
  void look_up(const Requester& requester, PlayerId player, Shapes shapes, const Verdict& done) const;

  Core& core_;
  const GameHost& host_;
};

}  // namespace othello::services
