#pragma once

#include <functional>
#include <set>
#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Lists of games, profiles, leaderboards and bots' losses, for the protocol and for HTTP.
class HistoryService final : public Service {
 public:
  using Service::Service;

  /// Only the player may see their own list, since a game's code admits anyone.
  void handle(const protocol::ListGames& request, const Caller& caller, Moment now);
  void handle(const protocol::AskProfile& request, const Caller& caller, Moment now);
  void handle(const protocol::AskLeaderboard& request, const Caller& caller, Moment now);
  void handle(const protocol::AskLosses& request, const Caller& caller, Moment now);

  void profile(const protocol::AskProfile& request, Requester requester, const Done<protocol::Profile>& done);
  void leaderboard(const protocol::AskLeaderboard& request, Requester requester,
                   const Done<protocol::Leaderboard>& done);
};

}  // namespace othello::services
