#include "server/services/tournaments/live_tournament.hpp"

#include <algorithm>
#include <chrono>
#include <memory>

#include "server/model/tournament/view.hpp"

namespace othello::services {

void LiveTournament::install(std::shared_ptr<const tournament::Tournament> state, Instant now) {
  const auto before = std::exchange(state_, std::move(state));
  has_news_ = true;
  written_.reset();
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
  if (std::exchange(profiles_[player.id], player) == player) return;
  has_news_ = true;
  written_.reset();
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

protocol::TournamentNews LiveTournament::news(Instant now) const {
  protocol::TournamentNews news = news_of(*state_, profiles_);
  if (next_round_at_)
    news.next_round_in = std::max(std::chrono::ceil<Millis>(*next_round_at_ - now), Millis{});
  return news;
}

void LiveTournament::publish(Instant now) {
  constexpr Millis for_each_entrant{8};
  if (!has_news_ || now < next_push_ || followers_.empty()) return;
  has_news_ = false;
  next_push_ = now + (for_each_entrant * std::ssize(state_->entrants));
  followers_.send(news_payload(now), Urgency::crowd);
}

const Payload& LiveTournament::news_payload(Instant now) {
  // The countdown to the next round is the one thing that changes by itself.
  constexpr Millis countdown_precision{20};
  if (!written_ || (next_round_at_ && now - written_at_ >= countdown_precision)) {
    written_ = payload_of(news(now));
    written_at_ = now;
  }
  return written_;
}

void LiveTournament::answer(const Caller& caller, Instant now) {
  if (caller.session->peer != nullptr) caller.session->send(news_payload(now));
  caller.acknowledge();
}

}  // namespace othello::services
