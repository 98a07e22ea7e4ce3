#include "server/services/analysis/analysis_service.hpp"

#include <algorithm>

#include "engine/search/review.hpp"

namespace othello::runtime {
namespace {

using protocol::ErrorCode;
using protocol::Refusal;
using Rank = SearchScheduler::Rank;

constexpr Millis report_interval{200};

/// Ends a request that was admitted.
void answer(const Caller& caller, const Objection& refusal = std::nullopt) {
  --caller.player().analyses;
  refusal ? caller.refuse(*refusal) : caller.acknowledge();
}

bool has_left(const Caller& caller) {
  return caller.session->peer == nullptr;
}

void report(const Game& game, std::span<const search::Judgement> judgements,
            std::span<const Caller> callers) {
  const Payload payload = payload_of(protocol::Review{
      game.start(), game.transcript(), std::ssize(judgements) == game.ply(), turns_of(game, judgements)});
  for (const Caller& caller : callers) caller.session->send(payload);
}

}  // namespace

bool AnalysisService::admit(const Caller& caller) const {
  OnlinePlayer& player = caller.player();
  if (is_at(with_.limits.analyses_per_player, player.analyses)) {
    caller.refuse(why::too_many_analyses().after(retry_delay));
    return false;
  }
  ++player.analyses;
  return true;
}

void AnalysisService::vet(const Caller& caller, const Game& game, Moment now,
                          const std::function<void(Moment)>& go_on) const {
  with_.fair_play.vet(caller.player(), game, 0, now, [caller, go_on](const Objection& refusal, Moment then) {
    refusal ? answer(caller, refusal) : go_on(then);
  });
}

void AnalysisService::handle(const protocol::AskReview& request, const Caller& caller, Moment now) {
  if (!admit(caller)) return;
  const auto review = [this, caller, now](const Game& game) {
    vet(caller, game, now, [=, this](Moment /*then*/) { begin(game, caller); });
  };
  if (!request.game) {
    review(request.imported());
    return;
  }
  const Look look{[review, caller](const std::variant<Refusal, Snapshot>& found) {
    const auto* snapshot = std::get_if<Snapshot>(&found);
    if (snapshot == nullptr) {
      answer(caller, std::get<Refusal>(found));
    } else if (snapshot->stored.record.status != protocol::Status::finished) {
      answer(caller, why::review_of_unfinished());
    } else {
      review(snapshot->stored.record.game);
    }
  }};
  with_.rooms.submit(*request.game, {look, {.arrival = now}}, now);
}

void AnalysisService::begin(const Game& game, const Caller& caller) {
  with_.reviews.load_review(
      game, [this, game, caller](const std::optional<std::vector<search::Judgement>>& stored) {
        const Moment now = with_.watchdog.now();
        const auto begun = std::ranges::find(reviews_, game, &Review::game);
        if (!stored) {
          answer(caller, unavailable());
        } else if (std::ssize(*stored) == game.ply()) {
          report(game, *stored, {&caller, 1});
          answer(caller);
        } else if (begun != reviews_.end()) {
          begun->callers.push_back(caller);
          report(game, begun->judgements, {&caller, 1});
        } else if (is_at(with_.limits.reviews, reviews_.size())) {
          answer(caller, why::reviews_busy().after(5 * retry_delay));
        } else {
          go_on(reviews_.insert(reviews_.end(), {game, {caller}}), now);
        }
      });
}

void AnalysisService::go_on(Reviews::iterator review, Moment now) {
  const int left = review->game.ply() - static_cast<int>(review->judgements.size());
  if (left == 0 && with_.watchdog.can_commit()) {
    // A review that cannot be stored is still worth showing.
    with_.watchdog.commit({.reviews = {{review->game, review->judgements}}}, now.instant,
                          [this, review](Committed /*outcome*/, Moment /*then*/) { finish(review); });
    return;
  }
  const auto waiting = std::ranges::find_if_not(review->callers, has_left);
  if (left == 0 || waiting == review->callers.end()) {
    finish(review);
    return;
  }
  if (now.instant >= review->next_report) {
    report(review->game, review->judgements, review->callers);
    review->next_report = now.instant + report_interval;
  }

  const auto found = std::make_shared<search::Judgement>();
  auto work = [found, game = review->game, left](search::Searcher& searcher,
                                                 const SearchScheduler::Allowance& allowance) {
    const auto judgement = search::judge(searcher, game, left - 1, allowance.should_stop);
    if (judgement) *found = *judgement;
    return judgement.has_value();
  };
  auto done = [this, review, found](Moment then) {
    review->judgements.insert(review->judgements.begin(), *found);
    go_on(review, then);
  };
  review->ticket = with_.searches.submit({.rank = Rank::review,
                                          .player = waiting->player().profile.id,
                                          .work = std::move(work),
                                          .done = std::move(done)},
                                         now.instant);
}

void AnalysisService::finish(Reviews::iterator review) {
  report(review->game, review->judgements, review->callers);
  for (const Caller& caller : review->callers) answer(caller);
  reviews_.erase(review);
}

void AnalysisService::handle(const protocol::Evaluate& request, const Caller& caller, Moment now) {
  if (!admit(caller)) return;
  vet(caller, Game(request.position), now, [=, this](Moment then) {
    has_left(caller) ? answer(caller) : evaluate(request.position, caller, then);
  });
}

void AnalysisService::evaluate(const Position& position, const Caller& caller, Moment now) {
  const auto found = std::make_shared<search::Verdict>();
  auto work = [found, position](search::Searcher& searcher, const SearchScheduler::Allowance& allowance) {
    const auto verdict = search::evaluate(searcher, position, allowance.should_stop);
    if (verdict) *found = *verdict;
    return verdict.has_value();
  };
  const auto evaluation = evaluations_.insert(evaluations_.end(), {caller});
  auto done = [this, evaluation, caller, position, found](Moment /*then*/) {
    caller.session->send(protocol::Evaluation{position, found->is_exact, found->score, found->moves});
    answer(caller);
    evaluations_.erase(evaluation);
  };
  evaluation->ticket = with_.searches.submit({.rank = Rank::evaluation,
                                              .player = caller.player().profile.id,
                                              .work = std::move(work),
                                              .done = std::move(done)},
                                             now.instant);
}

void AnalysisService::dismiss(const Session& session) {
  std::erase_if(evaluations_, [&](const Evaluation& evaluation) {
    const bool is_own = evaluation.caller.session.get() == &session;
    if (is_own) answer(evaluation.caller);
    return is_own;
  });
}

}  // namespace othello::runtime
