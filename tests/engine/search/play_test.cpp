// Levels, reviews and balanced openings. docs/engine.md has the matches that measure the levels.

#include <algorithm>
#include <set>
#include <span>

#include <gmock/gmock.h>

#include "engine/search/balanced.hpp"
#include "engine/search/levels.hpp"
#include "engine/search/review_text.hpp"
#include "tests/engine/search/positions.hpp"

namespace othello::testing {
namespace {

using namespace search;
using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::FieldsAre;
using ::testing::HasSubstr;

TEST(Levels, EachPlaysWholeLegalGamesThatVary) {
  Searcher searcher;
  Dice dice(1);
  for (int level = 1; level <= top_level; ++level) {
    std::set<std::string> games;
    for (int count = 0; count < 3; ++count) {
      Game game;
      while (!game.is_over())
        ASSERT_TRUE(game.play(move_at_level(level, searcher, game.position(), dice.next(), {.nodes = 2000})));
      games.insert(game.transcript().substr(0, 20));
    }
    EXPECT_EQ(games.size(), 3U) << level;
  }
}

TEST(Levels, EachOfTheQuickOnesBeatsTheOneBelow) {
  Searcher searcher;
  Dice dice(2);
  for (int level = 2; level <= 5; ++level) {
    int wins = 0;
    for (int count = 0; count < 200; ++count) {
      const Color stronger = both_colors.at(count % 2);
      Game game;
      while (!game.is_over()) {
        const int mover = game.turn() == stronger ? level : level - 1;
        ASSERT_TRUE(game.play(move_at_level(mover, searcher, game.position(), dice.next())));
      }
      wins += game.result().value().winner == stronger ? 1 : 0;
    }
    EXPECT_GE(wins, 130) << level;
  }
}

TEST(Levels, ThinkingNeverUsesUpAClock) {
  for (const Millis increment : {0ms, 10'000ms}) {
    Millis left = 1s;
    for (int empties = 60; empties > 0; --empties) {
      left -= time_for_move(left, increment, empties);
      ASSERT_GT(left, 0ms);
      left += increment;
    }
  }
  EXPECT_GT(time_for_move(60s, 0s, 60), 1s);
}

TEST(Review, AgreesWithMinimaxOnEveryTurnOfAnEndgame) {
  Dice dice(3);
  Searcher searcher;
  int puzzles = 0;
  for (int count = 0; count < 40; ++count) {
    Game game(random_game(dice, 9).position());
    while (!game.is_over()) ASSERT_TRUE(game.play(dice.one_of(game.legal_moves())));
    int reported = 0;
    const std::vector<Turn> turns = review(searcher, game, {}, [&](int done) { reported = done; });
    ASSERT_EQ(std::ssize(turns), game.ply());
    EXPECT_EQ(reported, game.ply());
    for (const Turn& turn : turns) {
      const Position position = game.at_ply(turn.ply - 1).position();
      const int got = minimax_after(position, turn.played);
      EXPECT_EQ(turn.color, position.turn);
      EXPECT_EQ(turn.score, minimax(position));
      EXPECT_EQ(turn.score, minimax_after(position, turn.best));
      EXPECT_EQ(turn.lost, turn.score - got);
      EXPECT_EQ(is_puzzle(game, turn), (turn.score > 0 && got <= 0) || (turn.score == 0 && got < 0));
      puzzles += is_puzzle(game, turn) ? 1 : 0;
    }
  }
  EXPECT_GT(puzzles, 10);
}

TEST(Review, IsExactFrom24EmptySquares) {
  const Game game = black_first(halved_blunder);
  Searcher searcher;
  const auto judged = [&](int ply, Care care) { return judge(searcher, game, ply, care).value(); };
  EXPECT_FALSE(judged(39, Care::draft).is_exact);
  EXPECT_THAT(judged(39, Care::review), FieldsAre(::testing::_, ::testing::_, 10, true));
  EXPECT_TRUE(judged(36, Care::review).is_exact);
  EXPECT_FALSE(judged(35, Care::review).is_exact);
  Searcher hurried;
  EXPECT_FALSE(judge(hurried, game, 40, Care::review, {}, Millis(0)).value().is_exact);
  EXPECT_FALSE(judge(hurried, game, 10, Care::review, [] { return true; }));
}

TEST(Review, MakesNoPuzzleOfAnEndgameThatIsTooLong) {
  const Game game = black_first(halved_blunder);
  const Judgement thrown{square("a1"), 2, 4, true};
  EXPECT_FALSE(is_puzzle(game, {thrown, 40}));
  EXPECT_TRUE(is_puzzle(game, {thrown, 41}));
  Searcher searcher;
  EXPECT_EQ(review_endgame(searcher, game, {}).at(0).ply, 41);
}

/// With made-up values for Black after each move, which start from 0. A rise is the other side's loss.
std::vector<Turn> turns_with(const std::vector<int>& values, const Circumstances& circumstances = {}) {
  Dice dice(5);
  Game game(Position::standard(Color::black));
  std::vector<Judgement> judgements;
  for (int before = 0; const int after : values) {
    const int sign = game.turn() == Color::black ? 1 : -1;
    judgements.push_back({square("a1"), sign * before, sign * (before - after), false});
    before = after;
    EXPECT_TRUE(game.play(dice.one_of(game.legal_moves())));
  }
  return turns_of(game, judgements, circumstances);
}

std::vector<int> plies_with(bool Turn::* mark, const std::vector<Turn>& turns) {
  std::vector<int> plies;
  for (const Turn& turn : turns) {
    if (turn.*mark) plies.push_back(turn.ply);
  }
  return plies;
}

TEST(Review, MarksALossThatCameInSmallSteps) {
  const std::vector<int> values{-1, 0, -1, -1, -3, -3, -9, -9, -10, -10, -15, -15};
  EXPECT_THAT(plies_with(&Turn::is_decisive, turns_with(values)), ElementsAre()) << "nobody has lost yet";
  const std::vector<Turn> turns = turns_with(values, {.winner = Color::white});
  EXPECT_THAT(plies_with(&Turn::is_decisive, turns), ElementsAre(3));
  EXPECT_THAT(plies_with(&Turn::is_turning_point, turns), ElementsAre(3, 7, 11));
}

TEST(Review, FindsNoDecisiveMoveWhereTheLoserStoodBetter) {
  const std::vector<Turn> turns = turns_with({0, 2, 1, 3}, {.winner = Color::white});
  EXPECT_THAT(plies_with(&Turn::is_decisive, turns), ElementsAre());
  EXPECT_THAT(plies_with(&Turn::is_turning_point, turns), ElementsAre(3));
}

TEST(Review, BlamesNobodyForDrawnMoves) {
  const std::vector<int> values{-9, 8, -7, 1, 1, 1, -6, -6};
  ASSERT_THAT(plies_with(&Turn::is_turning_point, turns_with(values)), ElementsAre(1, 2, 3, 4, 7));
  const std::vector<Turn> turns = turns_with(values, {.opening_plies = 4});
  EXPECT_THAT(plies_with(&Turn::is_drawn, turns), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(plies_with(&Turn::is_turning_point, turns), ElementsAre(7));
  EXPECT_EQ(turns[2].lost, 0);
  EXPECT_EQ(turns[2].best, turns[2].played);
  EXPECT_EQ(turns[2].score_after(), -7);
}

TEST(Review, NamesWhereAGameWithoutABlunderWasLost) {
  const Game game = black_first(
      "f5d6c4d3c3f4c5b3c2e6c6b4b5d2e3a6c7d7c1g4a5a4g3e2f3d1f6b1h4c8"
      "e7f8a2f2d8g5g6h2h3h5f1e8h6h7f7a3a7g8b6g2h1g1h8g7b8b7a8e1a1b2");
  Searcher searcher;
  std::vector<Judgement> judgements(game.ply());
  for (int ply = game.ply() - 1; ply >= 0; --ply)
    judgements[ply] = judge(searcher, game, ply, Care::draft).value();
  const std::vector<Turn> turns = turns_of(game, judgements);
  const auto decisive = std::ranges::find_if(turns, &Turn::is_decisive);
  ASSERT_NE(decisive, turns.end());
  EXPECT_EQ(decisive->color, Color::white);
  EXPECT_TRUE(decisive->is_turning_point);
  for (const Turn& turn : std::span(decisive, turns.end()))
    EXPECT_EQ(outcome(turn.score_after()), turn.color == Color::white ? -1 : 1) << turn.ply;
  const auto whites_loss = [](const Turn& turn) { return turn.color == Color::white ? turn.lost : 0; };
  EXPECT_TRUE(std::ranges::max(turns, {}, whites_loss).is_turning_point);
}

TEST(Review, AndTheBoardNameTheSameBestMove) {
  const Turn turn{{square("c6"), 10, 7, false}, 17, Color::white, square("a1")};
  const auto values = agreeing_with(turn, {{{square("b4"), 14}, {square("c6"), 13}, {square("a1"), 12}}});
  EXPECT_THAT(values, ElementsAre(FieldsAre(square("c6"), 10), FieldsAre(square("b4"), 9),
                                  FieldsAre(square("a1"), 3)));
}

TEST(Review, ReadsAsATable) {
  const std::vector<Judgement> judgements{{square("f5"), 0, 0, false}, {square("f6"), 2, 9, true}};
  const std::string text = review_text(turns_of(black_first("f5d6"), judgements), "");
  EXPECT_THAT(text, HasSubstr("  1. Black f5             ~even             |\n"));
  EXPECT_THAT(text, HasSubstr("  2. White d6     9  f6    B+7           XXX|             turning point\n"));
  EXPECT_THAT(text, HasSubstr("White played d6 and lost 9 discs; f6 was best (+2, exact)."));
  EXPECT_THAT(text, HasSubstr("White lost 9 discs, 9 of them in the exact endgame."));
}

TEST(BalancedOpenings, TheListIsWhatTheEngineGenerates) {
  const std::vector<Game> list = balanced_openings();
  ASSERT_EQ(list.size(), 2000U);
  std::vector<Game> generated;
  generate_balanced(5, 1, [&](const Game& game) { generated.push_back(game); });
  EXPECT_EQ(generated, std::vector(list.begin(), list.begin() + 5)) << "generate balanced.txt again";

  std::set<std::string> boards;
  for (const Game& game : list) boards.insert(game.board().text());
  EXPECT_EQ(boards.size(), list.size());
  Searcher searcher;
  EXPECT_FALSE(is_balanced(searcher, black_first(wipe_out.substr(0, 16))));
}

}  // namespace
}  // namespace othello::testing
