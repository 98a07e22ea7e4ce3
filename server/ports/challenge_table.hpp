#pragma once

#include <optional>
#include <vector>

#include "server/model/lobby/slow_challenge.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

/// Challenges to slow games.
class ChallengeTable {
 public:
  using Challenge = lobby::SlowChallenge;

  virtual ~ChallengeTable() = default;

  virtual std::optional<Challenge> find(protocol::ChallengeId id) const = 0;
  /// Those from the player, and the open ones to them, oldest first.
  virtual std::vector<Challenge> involving(PlayerId player) const = 0;
  virtual std::vector<Challenge> expired(SiteTime now, int limit) const = 0;

  virtual void save(const Challenge& challenge) = 0;
  virtual void remove(protocol::ChallengeId id) = 0;
};

}  // namespace othello::ports
