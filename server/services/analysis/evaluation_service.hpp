#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>

#include "engine/search/analysis.hpp"
#include "server/services/analysis/askers.hpp"

namespace othello::services {

/// Gives the values of a position's moves: once, or better and better. A player deepens one position at a
/// time.
class EvaluationService final : public Service {
 public:
  EvaluationService(Core& core, Askers& askers) : Service(core), askers_(askers) {}

  void handle(const protocol::Evaluate& request, const Caller& caller, Moment now);
  void handle(const protocol::CancelEvaluation& request, const Caller& caller, Moment now);

 private:
  /// What goes from one pass to the next.
  struct Job {
    Asker asker;
    Position position;
    std::shared_ptr<search::Analysis> analysis;
    /// Only for one that deepens.
    std::optional<Instant> deadline;
    bool has_values = false;
  };
  struct Pass {
    Job job;
    SearchScheduler::Ticket ticket;
  };

  void tick(Moment now) override;
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;
  void give_up(const Session& session);
  /// Calls those passes off, and answers their requests.
  void end_if(const std::function<bool(const Job&)>& is_over);

  void start_pass(const Job& job, Moment now);
  void show(Job job, Moment now);

  Askers& askers_;
  std::list<Pass> passes_;
};

}  // namespace othello::services
