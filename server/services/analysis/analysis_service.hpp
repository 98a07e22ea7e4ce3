#pragma once

#include <list>
#include <vector>

#include "server/services/games/game_host.hpp"

namespace othello::runtime {

/// Reviews games, a move at a time, and gives the values of a position's moves. A review is computed once for
/// all who ask, and stored.
class AnalysisService {
 public:
  struct Services {
    const Limits& limits;
    const FairPlay& fair_play;
    ReviewReader& reviews;
    OutageMonitor& watchdog;
    SearchScheduler& searches;
    GameHost& rooms;
  };

  explicit AnalysisService(const Services& services) : with_(services) {}

  void handle(const protocol::AskReview& request, const Caller& caller, Moment now);
  void handle(const protocol::Evaluate& request, const Caller& caller, Moment now);
  /// Calls off the evaluations of a closed session. Its reviews end at their next move.
  void dismiss(const Session& session);

 private:
  struct Review {
    Game game;
    std::vector<Caller> callers;
    /// Of the last moves.
    std::vector<search::Judgement> judgements;
    SearchScheduler::Ticket ticket;
    Instant next_report;
  };
  struct Evaluation {
    Caller caller;
    SearchScheduler::Ticket ticket;
  };
  using Reviews = std::list<Review>;

  /// Counts the request against its player, or else refuses it.
  bool admit(const Caller& caller) const;
  void vet(const Caller& caller, const Game& game, Moment now,
           const std::function<void(Moment)>& go_on) const;
  void evaluate(const Position& position, const Caller& caller, Moment now);
  void begin(const Game& game, const Caller& caller);
  void go_on(Reviews::iterator review, Moment now);
  void finish(Reviews::iterator review);

  Services with_;
  Reviews reviews_;
  std::list<Evaluation> evaluations_;
};

}  // namespace othello::runtime
