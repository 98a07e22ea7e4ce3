#pragma once

#include <cstdint>
#include <memory>
#include <variant>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Asks a room for its snapshot.
struct Look {
  Done<GameSnapshot> done;
};

/// Has a room do whatever is due: a flag, the end of a wait, a reload, a conditional move.
struct Wake {};

/// Has a room read its players again.
struct Refresh {};

/// Has a room check whether it has been idle for too long.
struct Expire {
  /// A time that has certainly come.
  WallTime certain;
};

/// Ends the game of a player who is deleted or banned.
struct Desert {
  PlayerId leaver;
};

/// Gives a guest's seat to the member who has adopted them.
struct HandOver {
  PlayerId guest;
  protocol::Player heir;
};

/// The computer's answer to the game at `version`.
struct ComputerMove {
  Square square;
  std::int64_t version = 0;
};

/// See `Service::rejoin`.
struct Rejoin {
  std::shared_ptr<Session> session;
};

/// One piece of work in a room's queue.
struct Task {
  std::variant<protocol::Move, protocol::Create, protocol::Join, protocol::Watch, protocol::Leave,
               protocol::Resign, protocol::Abort, protocol::Claim, protocol::Offer, protocol::Accept,
               protocol::Decline, protocol::Say, protocol::SetConditionalMoves, protocol::FocusGame, Look,
               Wake, Refresh, Expire, Desert, HandOver, ComputerMove, Adjudication, Rejoin>
      command;
  Caller caller;

  bool takes_a_seat() const { return is_one_of<protocol::Create, protocol::Join>(command); }
  /// Of a request that makes its caller follow the game: whether they are looking at it.
  bool is_visible() const {
    if (const auto* join = std::get_if<protocol::Join>(&command)) return join->visible.value_or(true);
    const auto* watch = std::get_if<protocol::Watch>(&command);
    return watch == nullptr || watch->visible.value_or(true);
  }
  void refuse(const Refusal& refusal, Moment now) const {
    if (const auto* look = std::get_if<Look>(&command)) look->done(refusal, now);
    caller.refuse(refusal);
  }
};

}  // namespace othello::services
