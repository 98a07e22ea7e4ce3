// Reviews, evaluations, and how they share the search threads with moves.

#include <condition_variable>
#include <deque>
#include <mutex>

#include "server/workers/search_pool.hpp"
#include "tests/engine/search/positions.hpp"
#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

class AnalysisService : public World {
 protected:
  /// Ten moves of a game, of which a draft gets the last five exact.
  static AskReview imported(std::uint64_t seed) {
    search::Dice dice(seed);
    const Game whole = random_game(dice, 11);
    return {.moves = whole.transcript().substr(78), .position = whole.at_ply(39).position()};
  }

  /// Too far from the end to become exact.
  static Evaluate endless(std::string_view moves = "f5d6") { return {black_first(moves).position(), true}; }

  void finish(int searches) {
    for (int count = 0; count < searches; ++count, settle()) workers.finish();
  }
};

TEST_F(AnalysisService, ReviewsAGameOnlyOnceItIsFinished) {
  start_game();
  play("f5d6");
  EXPECT_EQ(ask(*black, AskReview{game.game}), "not_allowed");
  EXPECT_EQ(ask(*black, AskReview{GameCode(1)}), "no_such_game");
  ASSERT_EQ(ask(*black, Resign{game}), "ok");
  black->news();
  EXPECT_EQ(ask(*black, AskReview{game.game}), "");
  think();
  EXPECT_EQ(black->news(), "review review review ok");
  EXPECT_EQ(black->last<Review>().moves, "f5d6");
  EXPECT_EQ(black->last<Review>().turns.size(), 2U);
}

TEST_F(AnalysisService, ShowsProgressComputesOnceAndKeepsTheReview) {
  Guest& first = connect();
  Guest& second = connect();
  ask(first, imported(1));
  finish(1);
  EXPECT_EQ(first.last<Review>().draft.size(), 5U);
  EXPECT_FALSE(first.last<Review>().draft.at(4).is_exact);
  EXPECT_EQ(first.last<Review>().turns.at(0).ply, 6);
  for (int count = 0; count < 3; ++count) {
    wait(200ms);
    workers.finish();
  }
  EXPECT_FALSE(first.last<Review>().is_complete);
  EXPECT_EQ(first.last<Review>().turns.at(0).ply, 3);
  EXPECT_EQ(first.last<Review>().draft.size(), 2U);
  ask(second, imported(1));
  disconnect(first);
  think();
  EXPECT_TRUE(second.last<Review>().is_complete);

  start();
  Guest& later = connect();
  EXPECT_EQ(ask(later, imported(1)), "ok");
  EXPECT_EQ(write(later.last<Review>()), write(second.last<Review>()));
  EXPECT_EQ(workers.searches, 6);
}

TEST_F(AnalysisService, ShowsAnOlderEnginesReviewAndMakesItAgain) {
  const Game played = imported(1).imported();
  std::vector<search::Judgement> older(10, {square("a1"), 7, 3, true});
  older[0].is_exact = older[1].is_exact = false;
  store.amend([&](ports::Tables& tables) { tables.reviews->save(played, {older, time.now().wall, 1}); });
  Guest& guest = connect();
  ask(guest, imported(1));
  EXPECT_FALSE(guest.last<Review>().is_complete);
  EXPECT_EQ(guest.last<Review>().draft.at(1).score, 7);
  think();
  EXPECT_EQ(workers.searches, 2);
  EXPECT_TRUE(guest.last<Review>().turns.at(1).is_exact);

  start();
  Guest& later = connect();
  EXPECT_EQ(ask(later, imported(1)), "ok");
  EXPECT_EQ(write(later.last<Review>()), write(guest.last<Review>()));
}

TEST_F(AnalysisService, ADraftDoesNotWaitForOtherReviews) {
  Guest& first = connect();
  Guest& second = connect();
  ask(first, imported(1));
  finish(1);
  ask(second, imported(2));
  finish(2);
  EXPECT_EQ(second.last<Review>().draft.size(), 5U);
  EXPECT_EQ(first.last<Review>().draft.size(), 5U);
}

TEST_F(AnalysisService, ACancelledReviewGoesOnOnlyForOthers) {
  config.limits.analyses_per_player = 2;
  Guest& first = connect();
  Guest& second = connect();
  ask(first, imported(1));
  ask(first, imported(2));
  ask(second, imported(1));
  first.news();
  ask(first, CancelReview{});
  think();
  EXPECT_EQ(workers.searches, 6);
  EXPECT_FALSE(first.last<Review>().is_complete);
  EXPECT_TRUE(second.last<Review>().is_complete);
  EXPECT_EQ(ask(first, imported(1)), "ok") << "its places are free again";
}

TEST_F(AnalysisService, DropsAReviewThatNobodyWaitsFor) {
  Guest& guest = connect();
  ask(guest, imported(1));
  disconnect(guest);
  think();
  EXPECT_EQ(workers.searches, 1);
}

TEST_F(AnalysisService, ShowsAReviewThatCannotBeStored) {
  Guest& guest = connect();
  disk = Disk::full;
  ask(guest, imported(1));
  think();
  EXPECT_TRUE(guest.last<Review>().is_complete);
}

TEST_F(AnalysisService, AMoveInterruptsAReviewWhichThenGoesOn) {
  Guest& student = connect();
  Guest& player = connect();
  ask(student, imported(1));
  ASSERT_EQ(ask(player, Create{.color = ColorChoice::black, .computer = 1}), "ok");
  for (; player.state().ply == 0; settle()) workers.finish();
  EXPECT_EQ(workers.searches, 2);
  think();
  EXPECT_EQ(workers.searches, 8);
  EXPECT_EQ(student.last<Review>().turns.size(), 10U);
}

TEST_F(AnalysisService, EndlessMovesDoNotStarveAReview) {
  Guest& student = connect();
  Guest& player = connect();
  ask(student, imported(1));
  for (int count = 0; count < 150; ++count) {
    ASSERT_EQ(ask(player, Create{.color = ColorChoice::black, .computer = 1}), "ok");
    wait(200ms);
    workers.finish();
  }
  EXPECT_GT(server().searches_waiting(), 0U);
  EXPECT_TRUE(student.last<Review>().is_complete);
}

TEST_F(AnalysisService, CallsOffTheEvaluationsOfWhoeverLeaves) {
  Guest& guest = connect();
  for (int seed = 1; seed <= 4; ++seed) ask(guest, Evaluate{imported(seed).position.value()});
  disconnect(guest);
  think();
  EXPECT_EQ(workers.searches, 1);
}

TEST_F(AnalysisService, GivesEveryMovesValue) {
  Guest& guest = connect();
  const Position position = imported(2).imported().position();
  ask(guest, Evaluate{position});
  think();
  EXPECT_EQ(guest.news(), "evaluation ok");
  const auto evaluation = guest.last<Evaluation>();
  EXPECT_TRUE(evaluation.is_exact);
  EXPECT_EQ(std::ssize(evaluation.values), position.legal_moves().size());
  for (const auto& [move, score] : evaluation.values) EXPECT_EQ(score, minimax_after(position, move));
}

TEST_F(AnalysisService, DeepensUntilItIsExact) {
  Guest& guest = connect();
  ask(guest, Evaluate{black_first(halved_blunder).at_ply(39).position(), true});
  finish(1);
  EXPECT_EQ(guest.news(), "evaluation");
  EXPECT_FALSE(guest.last<Evaluation>().is_exact);
  think();
  EXPECT_TRUE(guest.news().ends_with("evaluation ok"));
  EXPECT_TRUE(guest.last<Evaluation>().is_exact);
  EXPECT_EQ(guest.last<Evaluation>().line.at(0), guest.last<Evaluation>().values.at(0).square);
}

TEST_F(AnalysisService, ADeepeningEndsWhenItIsCancelledReplacedOrOutOfTime) {
  config.limits.deepening = 5s;
  Guest& guest = connect();
  const auto begin = [&] {
    ask(guest, endless());
    finish(1);
    ASSERT_EQ(guest.news(), "evaluation");
  };
  begin();
  send(guest, CancelEvaluation{});
  think();
  EXPECT_EQ(guest.news(), "ok ok");

  begin();
  send(guest, endless("f5f6"));
  EXPECT_EQ(guest.news(), "ok");
  finish(2);
  EXPECT_EQ(guest.news(), "evaluation");
  EXPECT_EQ(guest.last<Evaluation>().position, endless("f5f6").position);

  wait(5s);
  think();
  EXPECT_EQ(guest.news(), "ok");
}

TEST_F(AnalysisService, DeepeningsTakeTurnsAndGiveWayToAllElse) {
  Guest& first = connect();
  Guest& second = connect();
  ask(first, endless());
  finish(1);
  ask(second, endless("f5f6"));
  finish(2);
  EXPECT_EQ(first.news(), "evaluation");
  EXPECT_EQ(second.news(), "evaluation");
  wait(1s);
  finish(2);
  EXPECT_EQ(first.news() + second.news(), "evaluation") << "one was stopped for the other";

  Guest& student = connect();
  ask(student, imported(1));
  finish(7);
  EXPECT_TRUE(student.last<Review>().is_complete);
}

TEST_F(AnalysisService, ADeepeningEndsWhenAGameComesToItsPosition) {
  search::Dice dice(1);
  const Game live = random_game(dice, 45, Color::black);
  start_game();
  ask(*black, Evaluate{live.position(), true});
  finish(1);
  play(live.transcript());
  black->news();
  finish(1);
  EXPECT_EQ(black->news(), "error");
  EXPECT_EQ(black->last<Error>().code, ErrorCode::not_allowed);
  EXPECT_FALSE(workers.is_busy());
}

TEST_F(AnalysisService, GivesAPlayerNoHelpWithAGameUnderWay) {
  search::Dice dice(1);
  const Game further = random_game(dice, 40, Color::black);
  const Game live = further.at_ply(15);
  start_game();
  play(live.transcript());
  EXPECT_EQ(ask(*black, Evaluate{live.position()}), "not_allowed");
  EXPECT_EQ(ask(*white, Evaluate{further.at_ply(16).position()}), "not_allowed");
  EXPECT_EQ(ask(*white, AskReview{.moves = further.transcript()}), "not_allowed");
  ASSERT_EQ(ask(*black, Resign{game}), "ok");
  EXPECT_EQ(ask(*black, Evaluate{live.position()}), "");
}

TEST_F(AnalysisService, HasLimits) {
  config.limits.analyses_per_player = 2;
  // Half of these for one address.
  config.limits.reviews = 6;
  Guest& first = connect();
  Guest& second = connect();
  EXPECT_EQ(ask(first, imported(1)), "");
  EXPECT_EQ(ask(first, imported(2)), "");
  EXPECT_EQ(ask(first, Evaluate{imported(3).position.value()}), "rate_limited");
  EXPECT_EQ(ask(second, imported(3)), "");
  EXPECT_EQ(ask(second, imported(4)), "rate_limited");
  think();
  EXPECT_EQ(ask(first, imported(4)), "");

  config.site.review = false;
  start();
  EXPECT_EQ(ask(connect(), imported(1)), "not_allowed");
}

class Searches : public ::testing::Test {
 protected:
  /// Notes the time that it is given, or 0 if it was stopped.
  void submit(std::uint64_t player, Millis budget) {
    const auto work = [this](search::Searcher& /*searcher*/, const core::SearchScheduler::Budget& allowance) {
      given.push_back(allowance.should_stop() ? 0ms : allowance.time.value());
      return true;
    };
    tickets.push_back(queue.submit(
        {.player = PlayerId(player), .budget = budget, .work = work, .done = [](auto) {}}, time.instant));
  }

  std::vector<Millis> finish_all() {
    while (workers.is_busy()) workers.finish();
    return std::exchange(given, {});
  }

  FakeTime time;
  FakeSearchWorkers workers;
  runtime::SingleNode node;
  core::OutageMonitor monitor{time, node, [](auto, auto) {}};
  core::SearchScheduler queue{workers, monitor};
  std::vector<core::SearchScheduler::Ticket> tickets;
  std::vector<Millis> given;
};

TEST_F(Searches, TheMoreWaitTheLessEachGets) {
  for (int player = 1; player <= 5; ++player) submit(player, 1200ms);
  EXPECT_EQ(finish_all(), (std::vector{1200ms, 300ms, 400ms, 600ms, 1200ms}));
}

TEST_F(Searches, AMoveInAHurryCutsALongOneShort) {
  submit(1, 2000ms);
  time.instant += 100ms;
  submit(2, 50ms);
  EXPECT_EQ(finish_all(), (std::vector{0ms, 50ms}));
}

TEST_F(Searches, AMoveWaitsForOneOverdueSearchAtMost) {
  using Rank = core::SearchScheduler::Rank;
  std::vector<Rank> turns;
  for (const Rank rank : {Rank::move, Rank::evaluation, Rank::review, Rank::deepening}) {
    const auto endless = [&turns, rank](auto&, auto&) {
      turns.push_back(rank);
      return false;
    };
    for (int twice = 0; twice < 2; ++twice)
      tickets.push_back(queue.submit({.rank = rank, .budget = 2s, .work = endless}, time.instant));
  }
  for (int count = 0; count < 30; ++count) {
    time.instant += 400ms;
    workers.finish();
  }
  EXPECT_EQ(std::ranges::adjacent_find(
                turns, [](Rank one, Rank next) { return one != Rank::move && next != Rank::move; }),
            turns.end());
  for (const Rank rank : {Rank::evaluation, Rank::review, Rank::deepening})
    EXPECT_GE(std::ranges::count(turns, rank), 4);
}

TEST_F(Searches, OneThatIsCalledOffStopsOrNeverStarts) {
  submit(1, 1000ms);
  submit(2, 1000ms);
  tickets.clear();
  EXPECT_EQ(finish_all(), std::vector{0ms});
}

/// With real threads, and the test as the event loop.
class SearchThreads : public ::testing::Test, public ports::SearchWorkers {
 protected:
  int size() const override { return pool.size(); }
  void run(std::function<void(search::Searcher&)> work, std::function<void()> done) override {
    ++jobs;
    pool.run(std::move(work), std::move(done));
  }

  void post(std::function<void()> event) {
    const std::scoped_lock lock(mutex);
    events.push_back(std::move(event));
    has_event.notify_one();
  }

  void run_until(const bool& is_done) {
    while (!is_done) {
      std::unique_lock lock(mutex);
      has_event.wait(lock, [this] { return !events.empty(); });
      const auto event = std::move(events.front());
      events.pop_front();
      lock.unlock();
      event();
    }
  }

  int jobs = 0;
  std::atomic<int> starts = 0;
  std::mutex mutex;
  std::condition_variable has_event;
  std::deque<std::function<void()>> events;
  workers::SearchPool pool{3, [this](std::function<void()> event) { post(std::move(event)); }};
  FakeTime time;
  runtime::SingleNode node;
  core::OutageMonitor monitor{time, node, [](auto, auto) {}};
  core::SearchScheduler queue{*this, monitor};
};

TEST_F(SearchThreads, IdleOnesHelpADeepSearchUntilAMoveNeedsOne) {
  bool is_deep = false;
  const auto endless = [&](search::Searcher& searcher, const core::SearchScheduler::Budget& budget) {
    ++starts;
    searcher.best(Position::standard(Color::white), {{12}});
    post([&] { is_deep = true; });
    searcher.best(Position::standard(Color::white), {.should_stop = budget.should_stop});
    return false;
  };
  const auto deep =
      queue.submit({.rank = core::SearchScheduler::Rank::deepening, .work = endless}, time.instant);
  run_until(is_deep);
  EXPECT_EQ(jobs, 3);

  bool has_moved = false;
  const auto move = queue.submit(
      {.budget = 1s, .work = [](auto&, auto&) { return true; }, .done = [&](auto) { has_moved = true; }},
      time.instant);
  run_until(has_moved);
  EXPECT_EQ(starts, 1) << "the deep search was not stopped";
  EXPECT_EQ(jobs, 5) << "one helper left, and came back";
}

}  // namespace
}  // namespace othello::testing
