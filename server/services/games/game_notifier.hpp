#pragma once

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Tells a game's players and its tournament, on every node, that it has begun or ended.
class GameNotifier {
 public:
  GameNotifier(Core& core, GameEndListener& tournaments) : core_(core), tournaments_(tournaments) {}

  void tell(GameNotice::Event event, const game::GameRecord& record) const {
    tell({event, record.code, record.players, record.tournament, record.terms.is_slow()});
  }
  void tell(const GameNotice& notice) const;
  void tell_rating(const protocol::Player& rated) const;

  /// These do this node's part alone.
  void hear(const GameNotice& notice) const;
  void hear_rating(const protocol::Player& rated) const;

 private:
  Core& core_;
  GameEndListener& tournaments_;
};

}  // namespace othello::services
