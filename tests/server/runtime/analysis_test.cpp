// Reviews, evaluations, and how they share the search threads with moves.

#include "tests/engine/search/positions.hpp"
#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

class AnalysisService : public World {
 protected:
  /// The last ten moves of a game.
  static AskReview imported(std::uint64_t seed) {
    search::Dice dice(seed);
    const Game whole = random_game(dice, 0);
    return {.moves = whole.transcript().substr(100), .position = whole.at_ply(50).position()};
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
  EXPECT_EQ(black->news(), "review review ok");
  EXPECT_EQ(black->last<Review>().moves, "f5d6");
  EXPECT_EQ(black->last<Review>().turns.size(), 2U);
}

TEST_F(AnalysisService, ShowsProgressComputesOnceAndKeepsTheReview) {
  Guest& first = connect();
  Guest& second = connect();
  ask(first, imported(1));
  for (int count = 0; count < 3; ++count) {
    wait(200ms);
    workers.finish();
  }
  EXPECT_FALSE(first.last<Review>().is_complete);
  EXPECT_EQ(first.last<Review>().turns.at(0).ply, 8);
  ask(second, imported(1));
  disconnect(first);
  think();
  EXPECT_TRUE(second.last<Review>().is_complete);

  start();
  Guest& later = connect();
  EXPECT_EQ(ask(later, imported(1)), "ok");
  EXPECT_EQ(write(later.last<Review>()), write(second.last<Review>()));
  EXPECT_EQ(workers.searches, 10);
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
  EXPECT_EQ(workers.searches, 12);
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
  const Position position = imported(2).position.value();
  ask(guest, Evaluate{position});
  think();
  EXPECT_EQ(guest.news(), "evaluation ok");
  const auto evaluation = guest.last<Evaluation>();
  EXPECT_TRUE(evaluation.is_exact);
  EXPECT_EQ(std::ssize(evaluation.values), position.legal_moves().size());
  for (const auto& [move, score] : evaluation.values) EXPECT_EQ(score, minimax_after(position, move));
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

TEST_F(Searches, OneThatIsCalledOffStopsOrNeverStarts) {
  submit(1, 1000ms);
  submit(2, 1000ms);
  tickets.clear();
  EXPECT_EQ(finish_all(), std::vector{0ms});
}

}  // namespace
}  // namespace othello::testing
