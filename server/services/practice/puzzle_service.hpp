#pragma once

#include "server/services/practice/puzzle_maker.hpp"
#include "server/services/practice/review_drafter.hpp"

namespace othello::services {

/// Chooses puzzles for players, and takes members' results. The defence comes from `evaluate`.
class PuzzleService final {
 public:
  PuzzleService(Core& core, const EngineGuard& guard, ReviewDrafter& drafter)
      : core_(core), screens_(guard.screens()), drafter_(drafter) {}

  void handle(const protocol::AskPuzzle& request, const Caller& caller, Moment now);
  void handle(const protocol::FinishPuzzle& request, const Caller& caller, Moment now);

 private:
  /// Makes a puzzle the one of that day, and then goes on.
  void name_daily(int number, int day, Moment now, const PuzzleMaker::Waiter& next);

  Core& core_;
  EngineGuard::ScreenMaker screens_;
  ReviewDrafter& drafter_;
  PuzzleMaker maker_{core_};
};

}  // namespace othello::services
