#pragma once

#include <vector>

#include "server/services/tournaments/tournament_host.hpp"

namespace othello::runtime {

/// Takes deleted and banned players out of their games and tournaments. It works from what is stored, until
/// nothing is left, so it outlasts a restart; each node does the part that is in its shards.
class Departures {
 public:
  struct Services {
    PlayerReader& players;
    OutageMonitor& watchdog;
    StoreTasks& store;
    GameHost& rooms;
    TournamentHost& tournaments;
    const Shards& shards;
  };

  explicit Departures(const Services& services) : with_(services) {}

  void on_leaver(PlayerId leaver);
  void tick(Instant now);

 private:
  struct Leaver {
    PlayerId id;
    std::vector<protocol::TournamentCode> tournaments;
  };

  void see_off(const Leaver& leaver);

  Services with_;
  Instant next_look_;
  int reads_ = 0;
};

}  // namespace othello::runtime
