#pragma once

#include <array>
#include <functional>
#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Why `other` cannot be challenged by that player, whatever the clock.
Objection unless_challengeable(const protocol::Player& challenger, const protocol::Player& other,
                               bool hides_challenger, bool is_rated);

/// Challenges to slow games. They are stored, and wait whether or not their players are there. It works on
/// the node with the presence shard, which can tell both of them.
class SlowChallenges final : public Service {
 public:
  SlowChallenges(Core& core, GameStarter& games) : Service(core), games_(games) {}

  void make(const protocol::Challenge& request, const Caller& caller, Moment now);
  void accept(protocol::ChallengeId id, const Caller& caller);
  void decline(protocol::ChallengeId id, const Caller& caller);

  /// Tells the session of its player's open challenges, and may tell it once of theirs that were declined or
  /// have expired while they were not looking.
  void list(const std::shared_ptr<Session>& session, const Caller& caller, bool with_missed);

 private:
  using News = std::vector<protocol::ChallengeNews>;

  void tick(Moment now) override;
  void rejoin(const std::shared_ptr<Session>& session, Topic topic, const Caller& nobody) override {
    if (topic == Topic::presence()) list(session, nobody, /*with_missed=*/false);
  }
  void start_game(const protocol::ChallengeNews& challenge, const Caller& caller, Moment now);
  /// Commits `work`, and tells the players of the news that it gives.
  void change(const Caller& caller, std::function<Outcome<News>(Tables&)> work, Moment now);
  void tell(const News& news, Moment now);
  /// Deletes those that were kept until their makers had been told.
  void forget(const News& told, Moment now);

  bool has_changed(PlayerId player, std::uint64_t since) const {
    return changed_at_[player.value() % changed_at_.size()] > since;
  }

  GameStarter& games_;
  /// Counts calls of `tell`, which make a read that is under way stale.
  std::uint64_t changes_ = 0;
  /// Several players share each of these, which costs only a needless read now and then.
  std::array<std::uint64_t, 256> changed_at_{};
  Instant next_expiry_;
};

}  // namespace othello::services
