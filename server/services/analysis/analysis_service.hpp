#pragma once

#include <functional>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/search/review.hpp"
#include "server/core/sweep.hpp"
#include "server/services/interfaces.hpp"

namespace othello::services {

/// Reviews games, a move at a time, and gives the values of a position's moves. A review is computed once for
/// all who ask, and stored.
class AnalysisService final : public Service {
 public:
  AnalysisService(Core& core, GameControl& games, const EngineGuard& guard);

  void handle(const protocol::AskReview& request, const Caller& caller, Moment now);
  void handle(const protocol::Evaluate& request, const Caller& caller, Moment now);

 private:
  /// A caller whose `place` counts the request against their limit.
  struct Asker : Caller {
    /// Games with the same moves share their judgements, but not these.
    search::Circumstances circumstances;

    void show(const Game& played, std::span<const search::Judgement> judgements) const;
  };

  struct Review {
    Game game;
    std::vector<Asker> askers;
    /// Counts against the address of whoever asked first.
    Place place;
    /// Of the last moves.
    std::vector<search::Judgement> judgements;
    /// Null while the finished review is being stored.
    SearchScheduler::Ticket ticket;
    Instant next_report;
  };
  struct Evaluation {
    Asker asker;
    SearchScheduler::Ticket ticket;
  };
  using Reviews = std::list<Review>;

  void tick(Moment now) override { unopened_.tick(now); }
  /// Calls off whatever nobody else is waiting for.
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;

  /// Counts the request against its player, or else refuses it.
  std::optional<Asker> admit(const Caller& caller);
  /// Calls `next` unless the engine must not help with the game, or the asker has gone.
  void vet(const Asker& asker, const Game& game, Moment now, const std::function<void(Moment)>& next) const;
  void evaluate(const Position& position, const Asker& asker, Moment now);

  // A review, in order.
  void look_up(const Game& game, const Asker& asker, Moment now);
  void show_stored(const Game& game, const StoredReview& stored, const Asker& asker, Moment now);
  void begin(const Game& game, const Asker& asker, Moment now);
  void judge_next(Reviews::iterator review, Moment now);
  void save(const Game& game, const std::vector<search::Judgement>& judgements, Moment now,
            const std::function<void()>& then);

  GameControl& games_;
  const EngineGuard& guard_;
  Sweep unopened_;
  Places<PlayerId> askers_;
  Places<std::string> reviews_by_address_;
  Reviews reviews_;
  std::list<Evaluation> evaluations_;
};

}  // namespace othello::services
