#pragma once

#include <optional>
#include <string>

#include "server/model/game/record.hpp"

namespace othello::game {

/// What went wrong with a bot in a game that it lost, where the result alone does not say.
struct BotFault {
  protocol::Fault kind = protocol::Fault::crash;
  std::string detail;
};

inline protocol::LossCause cause_of(Reason reason, const std::optional<BotFault>& fault) {
  using enum protocol::LossCause;
  if (fault && fault->kind == protocol::Fault::illegal_move) return illegal_move;
  if (fault) return fault->kind == protocol::Fault::time ? time : crash;
  switch (reason) {
    case Reason::timeout:
    case Reason::forfeit: return time;
    case Reason::abandonment: return crash;
    case Reason::resignation: return resignation;
    case Reason::adjudication: return ruling;
    default: return outplayed;
  }
}

}  // namespace othello::game
