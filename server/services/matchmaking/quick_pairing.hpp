#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "server/model/lobby/seeks.hpp"
#include "server/services/interfaces.hpp"
#include "server/services/matchmaking/slow_seeks.hpp"

namespace othello::services {

/// Pairs players who seek the same kind of game. A seek lasts as long as the connection that made it,
/// whichever nodes come and go.
class QuickPairing final : public Service {
 public:
  QuickPairing(Core& core, GameStarter& games, SlowSeeks& slow) : Service(core), games_(games), slow_(slow) {}

  void handle(const protocol::Seek& request, const Caller& caller, Moment now);
  void handle(const protocol::CancelSeek& request, const Caller& caller, Moment now);

 private:
  struct Seeker {
    lobby::Seek seek;
    std::shared_ptr<Session> session;
    protocol::Seek request;
    protocol::Seeking told;
  };

  void tick(Moment now) override;
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;
  void on_paired(const ByColor<PlayerId>& players) override;
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) override;
  void on_shards_lost(ShardSet shards, Moment now) override;

  void add(Seeker seeker, Instant now);
  /// Returns the seeker, who has been told.
  std::optional<Seeker> remove(PlayerId player);
  void start_games(const std::vector<lobby::Seeks::Pair>& pairs, Moment now);

  GameStarter& games_;
  SlowSeeks& slow_;
  lobby::Seeks seeks_;
  std::map<PlayerId, Seeker> seekers_;
  Instant next_round_;
};

}  // namespace othello::services
