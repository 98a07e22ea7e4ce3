#pragma once

#include <memory>
#include <optional>

#include "server/core/caller.hpp"
#include "server/model/tournament/tournament.hpp"

namespace othello::runtime {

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

  /// Sends any news. The larger the tournament, the longer it gathers results and entries first.
  void publish(Instant now);
  /// The caller gets the news at once.
  void answer(const Caller& caller, Instant now) const;
  protocol::TournamentNews news(Instant now) const;

 private:
  std::shared_ptr<const tournament::Tournament> state_;
  tournament::Profiles profiles_;
  std::optional<Instant> next_round_at_;
  Followers followers_;
  bool has_news_ = false;
  Instant next_push_;
};

}  // namespace othello::runtime
