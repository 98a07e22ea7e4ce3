#pragma once

#include "server/services/practice/drafts.hpp"
#include "server/services/practice/puzzle_maker.hpp"

namespace othello::services {

/// Chooses puzzles for players, and takes members' results. The defence comes from `evaluate`.
class PuzzleService final {
 public:
  PuzzleService(Core& core, const EngineGuard& guard, Drafts& drafts)
      : core_(core), screens_(guard.screens()), drafts_(drafts) {}

  void handle(const protocol::AskPuzzle& request, const Caller& caller, Moment now);
  void handle(const protocol::FinishPuzzle& request, const Caller& caller, Moment now);

 private:
  /// Makes a puzzle the one of that day, and then goes on.
  void name_daily(int number, int day, Moment now, const PuzzleMaker::Waiter& next);

  Core& core_;
  EngineGuard::ScreenMaker screens_;
  Drafts& drafts_;
  PuzzleMaker maker_{core_};
};

}  // namespace othello::services
