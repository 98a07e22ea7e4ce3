#pragma once

#include <functional>
#include <map>
#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Makes puzzles as they are needed, a few at a time: from the library and the site's public games, and else
/// from self-play. The solver proves each.
class PuzzleMaker {
 public:
  using Waiter = std::function<void(const Objection&, Moment)>;

  explicit PuzzleMaker(Core& core) : core_(core) {}

  /// About that deep, unless such are being made. `waiter` may be null, and may run inside this call.
  void make(int empties, PlayerId player, Moment now, const Waiter& waiter);

 private:
  struct Batch {
    PlayerId player;
    std::vector<Waiter> waiters;
    SearchScheduler::Ticket ticket;
  };

  void search(int empties, std::vector<library::FiledGame> games, Moment now);
  void finish(int empties, const Objection& refusal, Moment now);

  Core& core_;
  /// By their empty squares.
  std::map<int, Batch> batches_;
};

}  // namespace othello::services
