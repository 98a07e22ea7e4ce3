#pragma once

#include "server/services/practice/review_drafter.hpp"

namespace othello::services {

/// A player's results by colour and opening, and the discs that they lose in each phase.
class StatisticsService final {
 public:
  StatisticsService(Core& core, const EngineGuard& guard, ReviewDrafter& drafter)
      : core_(core), screens_(guard.screens()), drafter_(drafter) {}

  void handle(const protocol::AskStatistics& request, const Caller& caller, Moment now);

 private:
  Core& core_;
  EngineGuard::ScreenMaker screens_;
  ReviewDrafter& drafter_;
};

}  // namespace othello::services
