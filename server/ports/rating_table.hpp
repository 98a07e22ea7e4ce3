#pragma once

#include <map>
#include <vector>

#include "server/model/accounts/account.hpp"
#include "server/ports/shards.hpp"

namespace othello::ports {

/// What each rated game did to its players' ratings.
class RatingTable {
 public:
  virtual ~RatingTable() = default;

  virtual protocol::RatingChanges changes_of(const game::GameRecord& record) const = 0;
  /// The rating after each of the last games, oldest first.
  virtual std::vector<protocol::RatingPoint> history_of(PlayerId player, accounts::Pool pool,
                                                        int limit) const = 0;
  /// `strength` already counts the game.
  virtual void add(PlayerId player, accounts::Pool pool, const accounts::Strength& strength, GameCode game,
                   protocol::RatingChange change) = 0;

  virtual std::map<PlayerId, accounts::RatingPeriod> periods_of(TournamentCode tournament) const = 0;
  /// One without games is deleted.
  virtual void save_period(TournamentCode tournament, PlayerId player,
                           const accounts::RatingPeriod& period) = 0;
  /// The rating after each of their last tournaments on real boards, oldest first.
  virtual std::vector<protocol::RatingPoint> periods_history(PlayerId player, int limit) const = 0;
};

}  // namespace othello::ports
