#pragma once

#include <functional>
#include <variant>

#include "protocol/client_message.hpp"
#include "protocol/documents.hpp"
#include "server/core/caller.hpp"
#include "server/model/game/record.hpp"
#include "server/model/tournament/tournament.hpp"

namespace othello::runtime {

/// A game as it stands, for readers without a connection.
struct Snapshot {
  game::NamedRecord stored;
  protocol::GameDocument document;
};

/// A tournament as it stands, for readers without a connection.
struct TournamentSnapshot {
  std::shared_ptr<const tournament::Tournament> state;
  tournament::Profiles profiles;
  protocol::TournamentNews news;
};

/// Asks a room for its snapshot.
struct Look {
  std::function<void(std::variant<protocol::Refusal, Snapshot>)> done;
};

/// Has a room do whatever is due: a flag, the end of a wait, a reload.
struct Wake {};

/// Has a room check whether it has been idle for too long.
struct Expire {
  /// A time that has certainly come.
  game::WallTime certain;
};

/// Ends the game of a player who is deleted or banned.
struct Desert {
  protocol::PlayerId leaver;
};

/// A director's ruling; without a result, the game is aborted.
struct Adjudicate {
  std::optional<Result> result;
  /// It does not touch a game in which both sides have moved.
  bool spares_begun = false;
};

/// The computer's answer to the game at `version`.
struct ComputerMove {
  Square square;
  std::int64_t version = 0;
};

/// Makes a session a follower again after its room has moved or its node was out of touch. It gets what the
/// room is like now, and no reply.
struct Rejoin {
  std::shared_ptr<Session> session;
};

using Command = std::variant<protocol::Move, protocol::Create, protocol::Join, protocol::Watch,
                             protocol::Leave, protocol::Resign, protocol::Abort, protocol::Claim,
                             protocol::Offer, protocol::Accept, protocol::Decline, protocol::Say, Look, Wake,
                             Expire, Desert, ComputerMove, Adjudicate, Rejoin>;

/// One piece of work in a room's queue.
struct Task {
  Command command;
  Caller caller;

  void refuse(const protocol::Refusal& refusal) const {
    if (const auto* look = std::get_if<Look>(&command)) look->done(refusal);
    caller.refuse(refusal);
  }
};

}  // namespace othello::runtime
