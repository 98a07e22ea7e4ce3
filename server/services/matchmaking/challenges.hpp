#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Direct challenges between players who are online. One lasts as long as the connection that made it.
class Challenges final : public Service {
 public:
  Challenges(Core& core, GameStarter& games) : Service(core), games_(games) {}

  void handle(const protocol::Challenge& request, const Caller& caller, Moment now);
  void handle(const protocol::AcceptChallenge& request, const Caller& caller, Moment now);
  void handle(const protocol::DeclineChallenge& request, const Caller& caller, Moment now);

 private:
  struct Open {
    protocol::ChallengeNews news;
    const Session* session = nullptr;
    Instant expires;
  };

  void tick(Moment now) override { expire(now.instant); }
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;
  /// Tells the session of its player's open challenges.
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) override;
  void on_shards_lost(ShardSet shards, Moment now) override;

  Outcome<protocol::Player> opponent_for(const protocol::Challenge& request,
                                         const OnlinePlayer& challenger) const;
  void tell(protocol::ChallengeNews news, protocol::ChallengeStatus status) const;
  void expire(Instant now);
  void end_all(protocol::ChallengeStatus status, const std::function<bool(const Open&)>& ends);

  GameStarter& games_;
  /// Oldest first.
  std::list<Open> open_;
};

}  // namespace othello::services
