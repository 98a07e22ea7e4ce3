#pragma once

#include <functional>
#include <list>
#include <optional>
#include <string>
#include <vector>

#include "engine/search/review.hpp"
#include "server/core/sweep.hpp"
#include "server/services/analysis/askers.hpp"

namespace othello::services {

/// Reviews games: first a quick draft of the whole, and then a move at a time from the end. A review is
/// computed once for all who ask, and stored. One that an older engine made serves as the draft of the next.
class ReviewService final : public Service {
 public:
  ReviewService(Core& core, GameControl& games, const EngineGuard& guard, Askers& askers);

  void handle(const protocol::AskReview& request, const Caller& caller, Moment now);
  void handle(const protocol::CancelReview& request, const Caller& caller, Moment now);
  /// For HTTP, which starts no search.
  void stored_review(GameCode code, PlayerId asker, Requester requester, Done<protocol::Review> done);

 private:
  struct Progress {
    /// One for each move, or none before the draft.
    StoredReview review;
    /// How many of the first moves are still the draft's.
    int drafted = 0;

    /// An exact judgement cannot be bettered.
    static Progress from_draft(std::vector<search::Judgement> judgements);
  };

  struct Reader : Asker {
    /// Games with the same moves share their judgements, but not these.
    search::Circumstances circumstances;

    void show(const Game& played, const Progress& progress) const;
  };

  struct Review {
    Game game;
    std::vector<Reader> readers;
    /// Counts against the address of whoever asked first.
    Place place;
    Progress progress;
    /// Null while the finished review is being stored.
    SearchScheduler::Ticket ticket;
    Instant next_report;
  };
  using Reviews = std::list<Review>;

  void tick(Moment now) override { unopened_.tick(now); }
  void on_close(Session& session, Moment now, std::optional<Instant> lost_since) override;
  /// Calls off whatever nobody else is waiting for.
  void give_up(const Session& session);

  // A review, in order.
  void look_up(const Game& game, const Reader& reader, Moment now);
  void show_stored(const Game& game, StoredReview stored, const Reader& reader, Moment now);
  void begin(const Game& game, const std::optional<StoredReview>& older, const Reader& reader, Moment now);
  void draft(Reviews::iterator review, Moment now);
  void judge_next(Reviews::iterator review, Moment now);
  void save(const Game& game, StoredReview review, Moment now, const std::function<void()>& then);

  GameControl& games_;
  const EngineGuard& guard_;
  Askers& askers_;
  Sweep unopened_;
  Places<std::string> reviews_by_address_;
  Reviews reviews_;
};

}  // namespace othello::services
