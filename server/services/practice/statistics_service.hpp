#pragma once

#include "server/services/practice/drafts.hpp"

namespace othello::services {

/// A player's results by colour and opening, and the discs that they lose in each phase.
class StatisticsService final {
 public:
  StatisticsService(Core& core, const EngineGuard& guard, Drafts& drafts)
      : core_(core), screens_(guard.screens()), drafts_(drafts) {}

  void handle(const protocol::AskStatistics& request, const Caller& caller, Moment now);

 private:
  Core& core_;
  EngineGuard::ScreenMaker screens_;
  Drafts& drafts_;
};

}  // namespace othello::services
