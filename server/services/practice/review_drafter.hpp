#pragma once

#include <map>
#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Drafts reviews of a player's games in the background, for their statistics and their own mistakes.
class ReviewDrafter {
 public:
  explicit ReviewDrafter(Core& core) : core_(core) {}

  /// Begins with the first few of `games`, unless it is at work for that player or for too many others.
  void make(PlayerId player, std::vector<Game> games, Moment now);

 private:
  struct Job {
    /// The next is the last.
    std::vector<Game> games;
    SearchScheduler::Ticket ticket;
  };

  void go_on(PlayerId player, Moment now);

  Core& core_;
  std::map<PlayerId, Job> jobs_;
};

}  // namespace othello::services
