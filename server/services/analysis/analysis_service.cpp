#include "server/services/analysis/analysis_service.hpp"

#include <algorithm>
#include <chrono>
#include <memory>
#include <span>
#include <utility>

namespace othello::services {

void AnalysisService::Asker::show(const Game& played, std::span<const search::Judgement> judgements) const {
  session->send(protocol::Review{played.start(), played.transcript(), std::ssize(judgements) == played.ply(),
                                 turns_of(played, judgements, circumstances)});
}

AnalysisService::AnalysisService(Core& core, GameControl& games, const EngineGuard& guard)
    : Service(core),
      games_(games),
      guard_(guard),
      unopened_(core, core.limits.unopened_review, [](Tables& tables, WallTime before, int limit) {
        return tables.reviews->delete_unopened(before, limit);
      }) {}

std::optional<AnalysisService::Asker> AnalysisService::admit(const Caller& caller) {
  const PlayerId player = caller.player().profile.id;
  if (is_at(core_.limits.analyses_per_player, askers_.held_by(player))) {
    caller.refuse(why::too_many_analyses().after(retry_delay));
    return std::nullopt;
  }
  Asker asker{caller};
  asker.place = askers_.take(player);
  return asker;
}

void AnalysisService::vet(const Asker& asker, const Game& game, Moment now,
                          const std::function<void(Moment)>& next) const {
  guard_.vet(asker, game, 0, now, [asker, next](const Objection& refusal, Moment then) {
    if (refusal) {
      asker.refuse(*refusal);
    } else if (!asker.client->is_gone) {
      next(then);
    }
  });
}

void AnalysisService::handle(const protocol::AskReview& request, const Caller& caller, Moment now) {
  auto asker = admit(caller);
  if (!asker) return;
  if (!request.game) {
    asker->circumstances = {request.opening_plies.value_or(0), request.winner};
    look_up(request.imported(), *asker, now);
    return;
  }
  const auto review = [this, admitted = *asker](const GameSnapshot& found, Moment then) {
    const game::GameRecord& record = found.stored.record;
    if (record.status != protocol::Status::finished) return admitted.refuse(why::review_of_unfinished());
    Asker informed = admitted;
    informed.circumstances = search::Circumstances::of(record.opening_plies, record.result);
    look_up(record.game, informed, then);
  };
  games_.look(*request.game, caller.client, caller.then<GameSnapshot>(review), now);
}

void AnalysisService::look_up(const Game& game, const Asker& asker, Moment now) {
  using Found = std::optional<StoredReview>;
  const auto take = [=, this](const Found& stored, Moment then) {
    if (stored) {
      show_stored(game, *stored, asker, then);
    } else if (!asker.client->is_gone) {
      begin(game, asker, then);
    }
  };
  vet(asker, game, now, [=, this](Moment /*then*/) {
    core_.store.read<Found>(
        Lane::browse, asker.asking(), [game](const Tables& tables) { return tables.reviews->find(game); },
        asker.then<Found>(take));
  });
}

void AnalysisService::show_stored(const Game& game, const StoredReview& stored, const Asker& asker,
                                  Moment now) {
  asker.show(game, stored.judgements);
  asker.acknowledge();
  // The day is enough for deciding what to delete, and spares a write for each look.
  if (now.wall - stored.opened_at > std::chrono::days(1)) save(game, stored.judgements, now, [] {});
}

void AnalysisService::begin(const Game& game, const Asker& asker, Moment now) {
  const std::string& address = asker.client->address;
  const int most = core_.limits.reviews;
  if (const auto begun = std::ranges::find(reviews_, game, &Review::game); begun != reviews_.end()) {
    begun->askers.push_back(asker);
    asker.show(game, begun->judgements);
  } else if (is_at(most, reviews_.size()) ||
             is_at(core_.limits.share_of_an_address(most), reviews_by_address_.held_by(address))) {
    asker.refuse(why::reviews_busy().after(5 * retry_delay));
  } else {
    judge_next(reviews_.insert(reviews_.end(), {game, {asker}, reviews_by_address_.take(address)}), now);
  }
}

void AnalysisService::judge_next(Reviews::iterator review, Moment now) {
  constexpr Millis report_interval{200};
  const auto report = [review] {
    for (const Asker& asker : review->askers) asker.show(review->game, review->judgements);
  };
  const int left = review->game.ply() - static_cast<int>(review->judgements.size());
  if (left == 0) {
    review->ticket.reset();
    // A review that cannot be stored is still worth showing.
    save(review->game, review->judgements, now, [this, review, report] {
      report();
      for (const Asker& asker : review->askers) asker.acknowledge();
      reviews_.erase(review);
    });
    return;
  }
  if (now.instant >= review->next_report) {
    report();
    review->next_report = now.instant + report_interval;
  }

  const auto found = std::make_shared<search::Judgement>();
  auto work = [found, game = review->game, left](search::Searcher& searcher,
                                                 const SearchScheduler::Budget& budget) {
    const auto judgement = search::judge(searcher, game, left - 1, budget.should_stop);
    if (judgement) *found = *judgement;
    return judgement.has_value();
  };
  auto done = [this, review, found](Moment then) {
    review->judgements.insert(review->judgements.begin(), *found);
    judge_next(review, then);
  };
  review->ticket = core_.searches.submit({.rank = SearchScheduler::Rank::review,
                                          .player = review->askers.front().player().profile.id,
                                          .work = std::move(work),
                                          .done = std::move(done)},
                                         now.instant);
}

void AnalysisService::save(const Game& game, const std::vector<search::Judgement>& judgements, Moment now,
                           const std::function<void()>& then) {
  if (!core_.commits.is_open()) {
    then();
    return;
  }
  Commit commit;
  commit.add([game, review = StoredReview{judgements, now.wall}](Tables& tables) {
    tables.reviews->save(game, review);
  });
  core_.commits.commit(std::move(commit), now.instant,
                       [then](Committed /*outcome*/, Moment /*now*/) { then(); });
}

void AnalysisService::handle(const protocol::Evaluate& request, const Caller& caller, Moment now) {
  if (const auto asker = admit(caller))
    vet(*asker, Game(request.position), now,
        [this, request, asker = *asker](Moment then) { evaluate(request.position, asker, then); });
}

void AnalysisService::evaluate(const Position& position, const Asker& asker, Moment now) {
  const auto found = std::make_shared<search::Verdict>();
  auto work = [found, position](search::Searcher& searcher, const SearchScheduler::Budget& budget) {
    const auto verdict = search::evaluate(searcher, position, budget.should_stop);
    if (verdict) *found = *verdict;
    return verdict.has_value();
  };
  const auto evaluation = evaluations_.insert(evaluations_.end(), {asker});
  auto done = [this, evaluation, position, found](Moment /*then*/) {
    evaluation->asker.answer(protocol::Evaluation{position, found->is_exact, found->score, found->moves});
    evaluations_.erase(evaluation);
  };
  evaluation->ticket = core_.searches.submit({.rank = SearchScheduler::Rank::evaluation,
                                              .player = asker.player().profile.id,
                                              .work = std::move(work),
                                              .done = std::move(done)},
                                             now.instant);
}

void AnalysisService::on_close(Session& session, Moment /*now*/, std::optional<Instant> /*lost_since*/) {
  if (!session.player || askers_.held_by(session.player->profile.id) == 0) return;
  const auto has_gone = [&](const Asker& asker) { return asker.session.get() == &session; };
  std::erase_if(evaluations_, [&](const Evaluation& evaluation) { return has_gone(evaluation.asker); });
  for (Review& review : reviews_) std::erase_if(review.askers, has_gone);
  std::erase_if(reviews_, [](const Review& review) { return review.askers.empty() && review.ticket; });
}

}  // namespace othello::services
