#pragma once

#include <functional>
#include <set>
#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Lists of games, profiles and leaderboards, for the protocol and for HTTP.
class HistoryService final : public Service {
 public:
  using Service::Service;

  /// Only the player may see their own list, since a game's code admits anyone.
  void handle(const protocol::ListGames& request, const Caller& caller, Moment now);
  void handle(const protocol::AskProfile& request, const Caller& caller, Moment now);
  void handle(const protocol::AskLeaderboard& request, const Caller& caller, Moment now);

  void profile(const protocol::AskProfile& request, Requester requester, const Done<protocol::Profile>& done);
  void leaderboard(const protocol::AskLeaderboard& request, Requester requester,
                   const Done<protocol::Leaderboard>& done);

 private:
  /// Falls back on this node's own connections while the presence shard is out of reach.
  void find_online(const std::vector<PlayerId>& players, Moment now,
                   const std::function<void(const std::set<PlayerId>&, Moment)>& done);
};

}  // namespace othello::services
