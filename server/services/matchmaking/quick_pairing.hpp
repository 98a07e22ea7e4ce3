#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "server/model/lobby/seeks.hpp"
#include "server/services/games/game_factory.hpp"

namespace othello::runtime {

/// Pairs players who seek the same kind of game. A seek lasts as long as the connection that made it.
class QuickPairing {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    OutageMonitor& watchdog;
    GameFactory& factory;
    const Shards& shards;
  };

  explicit QuickPairing(const Services& services) : with_(services) {}

  void handle(const protocol::Seek& request, const Caller& caller, Moment now);
  void handle(const protocol::CancelSeek& request, const Caller& caller, Moment now);
  void dismiss(const Session& session);
  void end_all();
  void tick(Moment now);

 private:
  struct Seeker {
    lobby::Seek seek;
    std::shared_ptr<Session> session;
    protocol::Seeking told;
  };

  void add(Seeker seeker, Instant now);
  /// Returns the seeker, who has been told.
  std::optional<Seeker> remove(PlayerId player);
  void start(const std::vector<lobby::Seeks::Pair>& pairs, Moment now);

  Services with_;
  lobby::Seeks seeks_;
  std::map<PlayerId, Seeker> seekers_;
  Instant next_round_;
};

}  // namespace othello::runtime
