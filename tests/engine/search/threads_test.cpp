// Searches on several threads. `.ci/run tsan` runs these under ThreadSanitizer.

#include <atomic>
#include <thread>

#include <gtest/gtest.h>

#include "engine/search/crew.hpp"
#include "tests/engine/search/positions.hpp"

namespace othello::testing {
namespace {

using namespace search;

TEST(Threads, FindTheScoresThatOneDoes) {
  Dice dice(1);
  Searcher alone;
  // In the small table they keep writing over each other.
  for (const auto& [threads, bits] : {std::pair(2, 16), std::pair(5, 6)}) {
    Searcher together({.table_bits = bits, .threads = threads});
    for (int count = 0; count < 4; ++count) {
      const Position position = random_game(dice, 17).position();
      std::vector<MoveScore> expected = alone.all(position, {}).moves;
      std::vector<MoveScore> found = together.all(position, {}).moves;
      for (auto* moves : {&expected, &found})
        std::ranges::sort(*moves, {}, [](MoveScore move) { return move.square.index(); });
      EXPECT_EQ(found, expected) << position.text();
    }
  }
}

TEST(Threads, AgreeInTheMidgameWhereNothingIsPruned) {
  Dice dice(2);
  const Position position = random_game(dice, 40).position();
  const MoveScore move{*position.legal_moves().begin()};
  EXPECT_EQ(Searcher({.threads = 3}).score_of(position, move, {10}, {}),
            Searcher().score_of(position, move, {10}, {}));
}

TEST(Threads, StopTogetherAndGoOnAfterwards) {
  Dice dice(3);
  Searcher searcher({.threads = 4});
  for (const int most : {1, 30, 300}) {
    int questions = 0;
    const Position position = random_game(dice, 32).position();
    const Verdict verdict = searcher.best(position, {.should_stop = [&] { return ++questions >= most; }});
    EXPECT_FALSE(verdict.is_exact);
    EXPECT_TRUE(position.legal_moves().contains(verdict.moves.at(0).square));
  }
  const Position position = random_game(dice, 16).position();
  EXPECT_EQ(searcher.best(position, {}).score, Searcher().best(position, {}).score);
}

TEST(Threads, HelpersMayLeaveInTheMiddleOfAMove) {
  const auto table = std::make_shared<Table>(16);
  Crew crew;
  std::atomic<bool> is_done = false;
  const auto come_and_go = [&](std::uint64_t seed) {
    Searcher helper({.table = table});
    for (Dice dice(seed); !is_done;) helper.help(crew, [&] { return dice.below(6) == 0; });
  };
  const std::jthread first(come_and_go, 1);
  const std::jthread second(come_and_go, 2);

  Searcher alone;
  Searcher leader({.table = table});
  leader.lead(&crew);
  Dice dice(4);
  for (int count = 0; count < 3 || crew.helpers_nodes() < 200'000; ++count) {
    const Position position = random_game(dice, 18).position();
    EXPECT_EQ(leader.best(position, {}).score, alone.best(position, {}).score) << position.text();
  }
  is_done = true;
  crew.dismiss();
}

TEST(Threads, NeverReadOneNodesFindingForAnother) {
  // Two buckets, for more nodes than they hold.
  Table table(3);
  std::atomic<int> found = 0;
  const auto write_and_read = [&](std::uint64_t seed) {
    Dice dice(seed);
    for (int count = 0; count < 200'000; ++count) {
      const int score = dice.below(16);
      const Node node{0x9e3779b97f4a7c15 * (score + 1), 0xc2b2ae3d27d4eb4f * (score + 1)};
      if (const Finding finding = table.find(node); finding.depth > 0) {
        ++found;
        ASSERT_EQ(finding.lower, score);
        ASSERT_EQ(finding.moves[0], score);
      }
      table.store(node, {{1}, score - 1, score + 1, score, score, dice.next() % 64});
    }
  };
  {
    const std::jthread first(write_and_read, 1);
    const std::jthread second(write_and_read, 2);
  }
  EXPECT_GT(found, 1000);
}

}  // namespace
}  // namespace othello::testing
