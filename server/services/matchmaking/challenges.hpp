#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "server/services/interfaces.hpp"
#include "server/services/matchmaking/slow_challenges.hpp"

namespace othello::services {

/// Direct challenges between players who are online. One ends with the connection that made it, unless its
/// player is back within seconds, as after a reload. Those to slow games are handed on.
class Challenges final : public Service, public LiveChallenges {
 public:
  Challenges(Core& core, GameStarter& games, SlowChallenges& slow)
      : Service(core), games_(games), slow_(slow) {}

  void handle(const protocol::Challenge& request, const Caller& caller, Moment now);
  void handle(const protocol::AcceptChallenge& request, const Caller& caller, Moment now);
  void handle(const protocol::DeclineChallenge& request, const Caller& caller, Moment now);

  void handle(const protocol::ListChallenges& request, const Caller& caller, Moment now);

  bool is_open(PlayerId from, PlayerId to) const override;

 private:
  struct Open {
    protocol::ChallengeNews news;
    /// Null once that has closed.
    const Session* session = nullptr;
    Instant expires;
    Instant waits_until = Instant::max();
  };

  void tick(Moment now) override;
  /// Withdraws what they have asked for, unless they are bots, which play many games at once.
  void on_paired(const ByColor<PlayerId>& players) override;
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;
  /// Tells the session of its player's open challenges, and gives it those that have lost theirs.
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) override;
  void on_shards_lost(ShardSet shards, Moment now) override;

  Outcome<protocol::Player> opponent_for(const protocol::Challenge& request,
                                         const OnlinePlayer& challenger) const;
  void notify(const protocol::ChallengeNews& news, Moment now);
  void tell(protocol::ChallengeNews news, protocol::ChallengeStatus status) const;
  void end_all(protocol::ChallengeStatus status, const std::function<bool(const Open&)>& ends);

  GameStarter& games_;
  SlowChallenges& slow_;
  std::list<Open> open_;
};

}  // namespace othello::services
