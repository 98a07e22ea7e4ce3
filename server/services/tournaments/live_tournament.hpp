#pragma once

#include <memory>
#include <optional>

#include "server/services/tournaments/live_arena.hpp"

namespace othello::services {

/// A tournament in memory, with the connections that follow it and the break before its next round.
class LiveTournament {
 public:
  const std::shared_ptr<const tournament::Tournament>& state() const { return state_; }
  const tournament::Profiles& profiles() const { return profiles_; }
  tournament::arena::View arena_view() const { return arena.view(*state_, profiles_); }
  /// The games whose ends it waits for.
  std::vector<GameCode> awaited_games() const;
  bool is_open_to(const OnlinePlayer& player) const {
    return !state_->settings.is_club_only() || club.may_view(player.as_viewer());
  }

  /// Takes what is stored. Followers are told by the next `publish`.
  void install(std::shared_ptr<const tournament::Tournament> state, Instant now);
  void learn(const protocol::Player& player);
  /// Like `learn`, if they take part.
  void show(const protocol::Player& player);
  void note_news() {
    has_news_ = true;
    written_.reset();
  }
  bool is_round_due(Instant now) const { return next_round_at_ && now >= *next_round_at_; }

  void follow(Session& session);
  void dismiss(Session& session);
  const Followers& followers() const { return followers_; }

  /// Sends the followers any news. A large tournament does so less often, since its message is large.
  void publish(Moment now);
  /// The caller gets the news at once.
  void answer(const Caller& caller, Moment now);
  void tell(const Session& session, Moment now);
  protocol::TournamentNews news(Moment now) const;

  LiveArena arena;
  /// As last read.
  tournament::HostClub club;

 private:
  /// It is written once for all who ask, until something changes.
  const Payload& news_payload(Moment now);
  /// For one who has entered an arena.
  void tell_place(const Session& session, Urgency urgency) const;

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
