#pragma once

#include "protocol/pairing.hpp"
#include "server/model/game/time.hpp"

namespace othello::lobby {

/// A challenge to a slow game, which is stored since either player may be away for days.
struct SlowChallenge {
  protocol::ChallengeId id;
  protocol::PlayerId from;
  protocol::PlayerId to;
  protocol::ColorChoice color = protocol::ColorChoice::random;
  protocol::Terms terms;
  game::SiteTime expires;
  /// One that is not open is kept only until its maker has been told.
  protocol::ChallengeStatus status = protocol::ChallengeStatus::open;

  bool is_open() const { return status == protocol::ChallengeStatus::open; }
};

}  // namespace othello::lobby
