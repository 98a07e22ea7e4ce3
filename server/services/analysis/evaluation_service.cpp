#include "server/services/analysis/evaluation_service.hpp"

#include <algorithm>
#include <utility>

namespace othello::services {

void EvaluationService::handle(const protocol::Evaluate& request, const Caller& caller, Moment now) {
  const auto asker = askers_.admit(caller, Askers::Kind::evaluation);
  if (!asker) return;
  Job job{*asker, request.position, std::make_shared<search::Analysis>(request.position)};
  if (request.deepen.value_or(false)) job.deadline = now.instant + core_.limits.deepening;
  askers_.vet(*asker, request.position, now, [this, job](Moment then) { start_pass(job, then); });
}

void EvaluationService::start_pass(const Job& job, Moment now) {
  const PlayerId player = job.asker.player().profile.id;
  if (job.deadline) {
    // Of a player's two, the later one goes on. The earlier may have been with the guard when that came.
    const auto is_rival = [player](const Job& other) {
      return other.deadline && other.asker.player().profile.id == player;
    };
    if (std::ranges::any_of(passes_, [&](const Pass& pass) {
          return is_rival(pass.job) && pass.job.deadline > job.deadline;
        }))
      return job.asker.acknowledge();
    end_if(is_rival);
  }

  const auto pass = passes_.insert(passes_.end(), {job});
  auto work = [analysis = job.analysis](search::Searcher& searcher, const SearchScheduler::Budget& budget) {
    return analysis->deepen(searcher, budget.should_stop);
  };
  auto done = [this, pass](Moment then) {
    const Job finished = std::move(pass->job);
    passes_.erase(pass);
    // A game of theirs may have come to this position in the meantime.
    if (!finished.has_values) return show(finished, then);
    askers_.vet(finished.asker, finished.position, then,
                [this, finished](Moment later) { show(finished, later); });
  };
  pass->ticket = core_.searches.submit(
      {.rank = job.has_values ? SearchScheduler::Rank::deepening : SearchScheduler::Rank::evaluation,
       .player = player,
       .work = std::move(work),
       .done = std::move(done)},
      now.instant);
}

void EvaluationService::show(Job job, Moment now) {
  const search::Values& values = job.analysis->values();
  job.asker.session->send(protocol::Evaluation{job.position, values.is_exact, values.score, values.moves,
                                               values.depth, values.line});
  job.has_values = true;
  if (values.is_exact || !job.deadline || *job.asker.has_given_up) return job.asker.acknowledge();
  start_pass(job, now);
}

void EvaluationService::end_if(const std::function<bool(const Job&)>& is_over) {
  std::list<Pass> ended;
  for (auto pass = passes_.begin(); pass != passes_.end();) {
    if (const auto each = pass++; is_over(each->job)) ended.splice(ended.end(), passes_, each);
  }
  for (const Pass& pass : ended) pass.job.asker.acknowledge();
}

void EvaluationService::tick(Moment now) {
  end_if([now](const Job& job) { return job.has_values && job.deadline <= now.instant; });
}

void EvaluationService::handle(const protocol::CancelEvaluation& /*request*/, const Caller& caller,
                               Moment /*now*/) {
  give_up(*caller.session);
  caller.acknowledge();
}

void EvaluationService::on_close(Session& session, Moment /*now*/, std::optional<Instant> /*lost_since*/) {
  give_up(session);
}

void EvaluationService::give_up(const Session& session) {
  if (askers_.give_up(session, Askers::Kind::evaluation))
    end_if([](const Job& job) { return *job.asker.has_given_up; });
}

}  // namespace othello::services
