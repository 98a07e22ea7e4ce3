// Each case is a kind of fault that other Othello programs have had.

#include <gtest/gtest.h>

#include "tests/engine/orders.hpp"

namespace othello::testing {
namespace {

class RuleCase : public ::testing::TestWithParam<Color> {
 protected:
  Order order{GetParam()};
  Color black = order.color(Color::black);
  Color white = order.color(Color::white);

  bool play(Game& game, const std::string& name) const { return game.play(square(order.squares(name))); }
};

INSTANTIATE_TEST_SUITE_P(BothOrders, RuleCase, ::testing::ValuesIn(both_colors),
                         [](const auto& order) { return std::string(title(order.param)) + "First"; });

TEST(Start, WhiteMovesFirstByDefault) {
  const Game game;
  EXPECT_EQ(game.turn(), Color::white);
  EXPECT_EQ(names(game.legal_moves()), "e3 f4 c5 d6");
  EXPECT_EQ(game.board().text(), "---------------------------OX------XO---------------------------");
  EXPECT_EQ(names(black_first("").legal_moves()), "d3 c4 f5 e6");
  EXPECT_FALSE(game.last());
}

TEST(Start, MalformedSquaresAndPositionsAreNotRead) {
  for (const char* text : {"", "e", "e0", "e9", "i1", "3e", "e33", "`1", "@1", "\3453"})
    EXPECT_FALSE(Square::parse(text)) << text;
  const std::string board = Game().board().text();
  for (const std::string& text :
       {board, board + " -", board + "  X", board + "_X", board.substr(1) + "* X"}) {
    EXPECT_FALSE(Position::parse(text)) << text;
  }
}

TEST_P(RuleCase, OneSideBeingStuckIsAPassNotTheEnd) {
  Game game = order.after(until_a_pass);
  EXPECT_FALSE(game.is_over());
  EXPECT_EQ(game.board().count(), order.counts(8, 4));
  EXPECT_EQ(game.passed(), black);
  EXPECT_EQ(game.legal_moves(), order.set("e3 f6"));
  ASSERT_TRUE(play(game, "e3"));
  EXPECT_EQ(game.board().count(), order.counts(6, 7));
  EXPECT_EQ(game.turn(), black);
  EXPECT_FALSE(game.passed());
}

TEST_P(RuleCase, FlipsStopAtTheMoversOwnDisc) {
  Game game = order.set_up("-OXOX----------------------------------------------------------- X");
  ASSERT_TRUE(play(game, "a1"));
  EXPECT_EQ(game.last().value().flipped, order.set("b1"));
  EXPECT_EQ(game.board().count(), order.counts(4, 1));
}

TEST_P(RuleCase, FlipsDoNotWrapRoundTheEdge) {
  Game game = order.set_up("--------------------XO-OOX-------------------------------------- X");
  ASSERT_TRUE(play(game, "g3"));
  EXPECT_EQ(game.last().value().flipped, order.set("f3"));
  EXPECT_EQ(game.board().count(), order.counts(4, 2));
}

TEST_P(RuleCase, NoMoveIsLegalRoundTheEdge) {
  EXPECT_EQ(order.set_up("-----------------------OOX-----------------XO------------------- X").legal_moves(),
            order.set("f6"));
  EXPECT_EQ(order.set_up("---------------O--------O--------X-----------------XO----------- X").legal_moves(),
            order.set("f7"));
}

TEST_P(RuleCase, AMoveThatFlipsNothingChangesNothing) {
  Game game = order.after("f5d6");
  EXPECT_EQ(game.legal_moves(), order.set("c3 c4 c5 c6 c7"));
  EXPECT_FALSE(play(game, "e6"));
  EXPECT_FALSE(play(game, "d6"));
  EXPECT_EQ(game, order.after("f5d6"));
}

TEST_P(RuleCase, EqualDiscsAreADraw) {
  const Game game = order.set_up("X--------------------------------------------------------------O X");
  EXPECT_EQ(game.result(), (Result{std::nullopt, Reason::blocked, {32, 32}}));
  EXPECT_EQ(game.board().count(), order.counts(1, 1));
}

TEST_P(RuleCase, TheGameEndsWithSquaresEmpty) {
  const Game game = order.after("f5f4e3f2f3d6f1g3e6f6g4h4f7e1d1f8");
  EXPECT_EQ(game.board().count(), order.counts(3, 17));
  EXPECT_EQ(game.result(), (Result{white, Reason::blocked, order.counts(3, 61)}));
  EXPECT_FALSE(game.passed());
}

TEST_P(RuleCase, AWipeOutScoresEverySquare) {
  const Game game = order.after(wipe_out);
  EXPECT_EQ(game.board().count(), order.counts(13, 0));
  EXPECT_EQ(game.result(), (Result{black, Reason::wipeout, order.counts(64, 0)}));
}

TEST_P(RuleCase, ASetUpBoardMayBeginWithAPass) {
  Game game = order.set_up("OX-------------------------------------------------------------- X");
  EXPECT_EQ(game.passed(), black);
  EXPECT_EQ(game.legal_moves(), order.set("c1"));
  ASSERT_TRUE(play(game, "c1"));
  EXPECT_EQ(game.board().count(), order.counts(0, 3));
  EXPECT_EQ(game.result().value().score, order.counts(0, 64));
}

TEST_P(RuleCase, UndoAcrossAPassLeavesTheRightSideToMove) {
  const Game game = order.after("d3c3b3b2f5a3a1c1e3").at_ply(8);
  EXPECT_EQ(game.board().count(), order.counts(8, 4));
  EXPECT_EQ(game.turn(), white);
  EXPECT_EQ(game, order.after(until_a_pass));
}

TEST_P(RuleCase, LetterCaseDoesNotMatter) {
  for (const char* transcript : {"D3C5F6", "d3c5f6", "D3c5F6"}) {
    const Game game = order.after(transcript);
    EXPECT_EQ(game.board().count(), order.counts(5, 2));
    EXPECT_EQ(game.turn(), white);
    EXPECT_EQ(game.legal_moves(), order.set("d2 e3 f3 f5"));
    EXPECT_EQ(game.transcript(), order.squares("d3c5f6"));
  }
}

TEST_P(RuleCase, AGameNotPlayedOutScoresAllOrHalf) {
  EXPECT_EQ(Result::declared(white, Reason::timeout).score, order.counts(0, 64));
  EXPECT_EQ(Result::declared(std::nullopt, Reason::agreement).score, order.counts(32, 32));
}

}  // namespace
}  // namespace othello::testing
