#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Takes deleted and banned players out of their games, tournaments and clubs, and gives an adopted guest's
/// to their heir. It works from what is stored, until nothing is left, so it outlasts a restart; each node
/// does the part that is in its shards.
class Departures final : public Service {
 public:
  Departures(Core& core, GameControl& games, TournamentControl& tournaments)
      : Service(core), games_(games), tournaments_(tournaments) {}

  void on_leaver(PlayerId leaver);
  /// The leaver must be stored already.
  void acknowledge_once_gone(PlayerId leaver, const Caller& caller) { waiting_.emplace_back(leaver, caller); }

 private:
  /// With what they are still in.
  struct Leaver {
    PlayerId id;
    std::optional<protocol::Player> heir;
    std::vector<TournamentCode> tournaments;
    std::vector<GameCode> to_desert;
    std::vector<GameCode> to_hand_over;

    bool is_gone() const { return tournaments.empty() && to_desert.empty() && to_hand_over.empty(); }
  };
  using Waiting = std::vector<std::pair<PlayerId, Caller>>;

  void tick(Moment now) override;
  static std::vector<Leaver> leavers_in(const Tables& tables);
  static Leaver adopted(const Tables& tables, PlayerId guest, const protocol::Player& heir);
  void take_in(const std::vector<Leaver>& leavers, const Waiting& waiting, Moment now);
  void see_off(const Leaver& leaver, Moment now);

  GameControl& games_;
  TournamentControl& tournaments_;
  Waiting waiting_;
  Instant next_look_;
  bool is_reading_ = false;
};

}  // namespace othello::services
