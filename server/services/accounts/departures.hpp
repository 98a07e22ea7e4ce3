#pragma once

#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Takes deleted and banned players out of their games and tournaments. It works from what is stored, until
/// nothing is left, so it outlasts a restart; each node does the part that is in its shards.
class Departures final : public Service {
 public:
  Departures(Core& core, GameControl& games, TournamentControl& tournaments)
      : Service(core), games_(games), tournaments_(tournaments) {}

  void on_leaver(PlayerId leaver);

 private:
  /// With what they are still in.
  struct Leaver {
    PlayerId id;
    std::vector<TournamentCode> tournaments;
    std::vector<GameCode> games;
  };

  void tick(Moment now) override;

  static std::vector<Leaver> leavers_in(const Tables& tables);
  void see_off(const Leaver& leaver, Moment now);

  GameControl& games_;
  TournamentControl& tournaments_;
  Instant next_look_;
  bool is_reading_ = false;
};

}  // namespace othello::services
