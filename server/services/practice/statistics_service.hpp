#pragma once

#include "server/services/practice/drafts.hpp"

namespace othello::services {

/// A player's results by colour and opening, and the discs that they lose in each phase.
class StatisticsService final {
 public:
  StatisticsService(Core& core, Drafts& drafts) : core_(core), drafts_(drafts) {}

  void handle(const protocol::AskStatistics& request, const Caller& caller, Moment now);

 private:
  Core& core_;
  Drafts& drafts_;
};

}  // namespace othello::services
