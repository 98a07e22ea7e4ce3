#include "engine/search/analysis.hpp"

#include <gtest/gtest.h>

#include "engine/search/review.hpp"
#include "tests/engine/search/positions.hpp"

namespace othello::testing {
namespace {

using namespace search;

/// The final margin for the side to move in `position`.
int margin_after(const Position& position, const std::vector<Square>& line) {
  Game game(position);
  for (const Square square : line) EXPECT_TRUE(game.play(square)) << position.text();
  EXPECT_TRUE(game.is_over()) << position.text();
  const ByColor<int> score = Result::counted(game.board()).score;
  return score[position.turn] - score[opponent(position.turn)];
}

TEST(Analysis, AnExactLineEndsWithItsScore) {
  Dice dice(1);
  Searcher searcher({.table_bits = 10});
  int passes = 0;
  for (int count = 0; count < 150; ++count) {
    const Position played = random_game(dice, count % 15).position();
    for (const Position& position : {played, played.after_pass()}) {
      Analysis analysis(position);
      ASSERT_TRUE(analysis.deepen(searcher));
      const Values& values = analysis.values();
      ASSERT_TRUE(values.is_exact);
      EXPECT_EQ(std::ssize(values.moves), position.legal_moves().size());
      EXPECT_EQ(values.score, searcher.best(position, {}).score) << position.text();
      EXPECT_EQ(margin_after(position, values.line), values.score) << position.text();
      passes += values.moves.empty() && !position.is_over() ? 1 : 0;
    }
  }
  EXPECT_GT(passes, 2);
}

TEST(Analysis, AnEstimatesLineIsLegalAndAsLongAsItsDepth) {
  Searcher searcher;
  Game game = black_first("f5d6c3d3c4");
  Analysis analysis(game.position());
  for (const int depth : {12, 13}) {
    ASSERT_TRUE(analysis.deepen(searcher));
    EXPECT_EQ(analysis.values().depth, depth);
    EXPECT_EQ(std::ssize(analysis.values().line), depth);
  }
  EXPECT_FALSE(analysis.values().is_exact);
  EXPECT_EQ(analysis.values().line.at(0), analysis.values().moves.at(0).square);
  for (const Square square : analysis.values().line) EXPECT_TRUE(game.play(square));
}

TEST(Analysis, TheFourFirstMovesAreAlike) {
  const Game game = black_first("f5d6c3d3c4");
  Searcher searcher;
  const Turn first = review(searcher, game, {}, [](int /*done*/) {}).at(0);
  EXPECT_EQ(first.lost, 0);
  Analysis analysis(game.start());
  ASSERT_TRUE(analysis.deepen(searcher));
  for (const MoveScore move : agreeing_with(first, analysis.values())) EXPECT_EQ(move.score, first.score);
}

TEST(Analysis, BecomesExactHoweverOftenItIsStopped) {
  const Position position = black_first(halved_blunder).at_ply(39).position();
  Searcher searcher;
  Analysis analysis(position);
  int stops = 0;
  int passes = 0;
  while (!analysis.values().is_exact) {
    int questions = 0;
    ++(analysis.deepen(searcher, [&] { return ++questions > 300; }) ? passes : stops);
  }
  EXPECT_GT(stops, 0);
  EXPECT_GT(passes, 1);
  const Values& values = analysis.values();
  EXPECT_EQ(margin_after(position, values.line), values.score);
  EXPECT_EQ(std::ranges::find(values.moves, square("a2"), &MoveScore::square)->score, values.score - 10);
}

}  // namespace
}  // namespace othello::testing
