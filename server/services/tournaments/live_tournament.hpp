#pragma once

#include <memory>
#include <optional>

#include "server/model/tournament/tournament.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// A tournament in memory, with the connections that follow it and the break before its next round.
class LiveTournament {
 public:
  const std::shared_ptr<const tournament::Tournament>& state() const { return state_; }
  const tournament::Profiles& profiles() const { return profiles_; }

  /// Takes what is stored. Followers are told by the next `publish`.
  void install(std::shared_ptr<const tournament::Tournament> state, Instant now);
  void learn(const protocol::Player& player);
  /// Like `learn`, if they take part.
  void show(const protocol::Player& player);
  bool is_round_due(Instant now) const { return next_round_at_ && now >= *next_round_at_; }

  void follow(Session& session);
  void dismiss(Session& session);
  const Followers& followers() const { return followers_; }

  /// Sends the followers any news. A large tournament does so less often, since its message is large.
  void publish(Instant now);
  /// The caller gets the news at once.
  void answer(const Caller& caller, Instant now);
  protocol::TournamentNews news(Instant now) const;
  /// The same as a message. It is written once for all who ask, until something changes.
  const Payload& news_payload(Instant now);

 private:
  std::shared_ptr<const tournament::Tournament> state_;
  tournament::Profiles profiles_;
  std::optional<Instant> next_round_at_;
  Followers followers_;
  Payload written_;
  Instant written_at_;
  bool has_news_ = false;
  Instant next_push_;
};

}  // namespace othello::services
