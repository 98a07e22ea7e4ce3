#include "server/services/tournaments/live_tournament.hpp"

#include <algorithm>
#include <chrono>
#include <memory>

#include "server/model/tournament/view.hpp"

namespace othello::services {

void LiveTournament::install(std::shared_ptr<const tournament::Tournament> state, Instant now) {
  const auto before = std::exchange(state_, std::move(state));
  note_news();
  const bool has_moved_on =
      !before || before->rounds.size() != state_->rounds.size() || before->status != state_->status;
  if (has_moved_on) next_push_ = now;
  if (!state_->is_between_rounds()) {
    next_round_at_.reset();
  } else if (!next_round_at_ || has_moved_on) {
    // The first round, a draft, and a round that the director has let go on need no break.
    const bool rests = !state_->rounds.empty() && !state_->draft && !state_->options().has_drafts() &&
                       state_->has_more_rounds() && !(before && before->is_paused);
    next_round_at_ = now + (rests ? state_->settings.rest : Millis{});
  }
}

void LiveTournament::learn(const protocol::Player& player) {
  if (std::exchange(profiles_[player.id], player) != player) note_news();
}

void LiveTournament::show(const protocol::Player& player) {
  if (profiles_.contains(player.id)) learn(player);
}

void LiveTournament::follow(Session& session) {
  if (session.peer == nullptr) return;
  if (followers_.empty()) has_news_ = false;
  session.tournaments.insert(state_->code);
  session.elsewhere.erase(Topic::of(state_->code));
  session.peer->on_following(Topic::of(state_->code), /*follows=*/true);
  followers_.add(session);
}

void LiveTournament::dismiss(Session& session) {
  session.tournaments.erase(state_->code);
  if (session.peer != nullptr) session.peer->on_following(Topic::of(state_->code), /*follows=*/false);
  followers_.remove(session);
}

std::vector<GameCode> LiveTournament::awaited_games() const {
  std::vector<GameCode> games = state_->awaited_games();
  for (const auto& [game, bout] : arena.field().bouts()) games.push_back(game);
  return games;
}

protocol::TournamentNews LiveTournament::news(Moment now) const {
  if (state_->settings.is_arena()) return arena_view().news(now.wall);
  protocol::TournamentNews news = news_of(*state_, profiles_);
  if (next_round_at_)
    news.next_round_in = std::max(std::chrono::ceil<Millis>(*next_round_at_ - now.instant), Millis{});
  news.starts_in = time_to_start(*state_, now.wall);
  return news;
}

void LiveTournament::publish(Moment now) {
  constexpr Millis for_each_entrant{8};
  // An arena's message has a fixed size, so this also bounds what each follower gets.
  constexpr Millis in_an_arena{2000};
  if (!has_news_ || now.instant < next_push_ || followers_.empty()) return;
  has_news_ = false;
  const bool is_arena = state_->settings.is_arena();
  next_push_ = now.instant + (is_arena ? in_an_arena : for_each_entrant * std::ssize(state_->entrants));
  if (is_arena) {
    for (const auto& [number, session] : followers_) tell_place(*session, Urgency::crowd);
  }
  followers_.send(news_payload(now), Urgency::crowd);
}

const Payload& LiveTournament::news_payload(Moment now) {
  // Countdowns are the one thing that changes by itself.
  constexpr Millis countdown_precision{20};
  const bool counts_down = next_round_at_ || state_->set_start() || state_->ends_at();
  if (!written_ || (counts_down && now.instant - written_at_ >= countdown_precision)) {
    written_ = payload_of(news(now));
    written_at_ = now.instant;
  }
  return written_;
}

void LiveTournament::tell_place(const Session& session, Urgency urgency) const {
  if (const auto seat = arena.field().seat_of(session.player->profile.id))
    session.send(payload_of(arena_view().place_of(*seat)), urgency);
}

void LiveTournament::tell(const Session& session, Moment now) {
  if (session.peer == nullptr) return;
  tell_place(session, Urgency::prompt);
  session.send(news_payload(now));
}

void LiveTournament::answer(const Caller& caller, Moment now) {
  tell(*caller.session, now);
  caller.acknowledge();
}

}  // namespace othello::services
