#pragma once

#include <functional>
#include <list>

#include "server/services/games/game_factory.hpp"

namespace othello::runtime {

/// Direct challenges between players who are online. One lasts as long as the connection that made it.
class Challenges {
 public:
  struct Services {
    const Limits& limits;
    const protocol::Site& site;
    Random& random;
    Sessions& sessions;
    GameFactory& factory;
  };

  explicit Challenges(const Services& services) : with_(services) {}

  void handle(const protocol::Challenge& request, const Caller& caller, Moment now);
  void handle(const protocol::AcceptChallenge& request, const Caller& caller, Moment now);
  void handle(const protocol::DeclineChallenge& request, const Caller& caller, Moment now);
  /// Tells a session that has just been welcomed of its player's open challenges.
  void greet(const Session& session) const;
  void dismiss(const Session& session);
  void end_all() { tick(Instant::max()); }
  void tick(Instant now);

 private:
  struct Open {
    protocol::ChallengeNews news;
    const Session* session = nullptr;
    Instant expires;
  };

  /// Throws `protocol::Refusal`.
  const OnlinePlayer& opponent_for(const protocol::Challenge& request, const OnlinePlayer& challenger) const;
  void tell(protocol::ChallengeNews news, protocol::ChallengeStatus status) const;
  void end_all(protocol::ChallengeStatus status, const std::function<bool(const Open&)>& ends);

  Services with_;
  /// Oldest first.
  std::list<Open> open_;
};

}  // namespace othello::runtime
