#pragma once

#include "server/core/store_tasks.hpp"

namespace othello::runtime {

/// Profiles and leaderboards, for the protocol and for HTTP.
class ProfileService {
 public:
  struct Services {
    GameReader& games;
    Sessions& sessions;
    StoreTasks& store;
    OutageMonitor& watchdog;
    Cluster* neighbours;
  };

  explicit ProfileService(const Services& services) : with_(services) {}

  void handle(const protocol::AskProfile& request, const Caller& caller, Moment now);
  void handle(const protocol::AskLeaderboard& request, const Caller& caller, Moment now);

  void profile(const protocol::AskProfile& request, const Answer<protocol::Profile>& answer);
  void leaderboard(const protocol::AskLeaderboard& request, const Answer<protocol::Leaderboard>& answer);

 private:
  /// Falls back on this node's own connections while the hall is out of reach.
  void find_online(const std::vector<PlayerId>& players,
                   const std::function<void(const std::set<PlayerId>&)>& done);

  Services with_;
};

}  // namespace othello::runtime
