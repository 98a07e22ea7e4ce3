#include <cmath>

#include "engine/records/file.hpp"
#include "engine/rules/symmetry.hpp"
#include "engine/search/embedded.hpp"
#include "engine/search/flips.hpp"
#include "engine/search/probcut.hpp"
#include "engine/search/stability.hpp"
#include "engine/search/trainer.hpp"
#include "tests/engine/search/positions.hpp"
#include "tests/support/shared_data.hpp"

namespace othello::testing {
namespace {

using namespace search;

TEST(Solver, GivesEveryMoveTheValueThatMinimaxDoes) {
  Dice dice(1);
  // So small that findings keep pushing each other out.
  for (const int bits : {4, 16}) {
    Searcher searcher({.table_bits = bits});
    for (int count = 0; count < 220; ++count) {
      const Position played = random_game(dice, count % 11).position();
      // The side that is not on turn often has to pass.
      for (const Position& position : {played, played.after_pass()}) {
        const Verdict verdict = searcher.all(position, {});
        ASSERT_TRUE(verdict.is_exact);
        ASSERT_EQ(std::ssize(verdict.moves), position.legal_moves().size());
        for (const auto& [move, score] : verdict.moves)
          ASSERT_EQ(score, minimax_after(position, move)) << position.text();
        ASSERT_EQ(searcher.best(position, {}).score, verdict.score) << position.text();
        if (verdict.moves.empty()) {
          ASSERT_EQ(verdict.score, minimax(position)) << position.text();
        }
      }
    }
  }
}

TEST(Solver, AgreesWithItselfOneMoveOn) {
  Dice dice(2);
  Searcher searcher;
  Searcher fresh({.table_bits = 14});
  for (int count = 0; count < 14; ++count) {
    const Position position = random_game(dice, 12 + (count % 7)).position();
    for (const auto& [move, score] : searcher.all(position, {}).moves) {
      fresh.forget();
      ASSERT_EQ(score, -fresh.best(position.after(move, position.flips(move)), {}).score) << position.text();
    }
  }
}

using Endgames = SharedData;

TEST_F(Endgames, Ffo1To39) {
  Searcher searcher({.table_bits = 20});
  int solved = 0;
  for (const char* name : {"obf/fforum-1-19.obf", "obf/fforum-20-39.obf"}) {
    records::File file(folder() / name);
    while (const auto entry = file.next()) {
      const auto& record = std::get<records::Record>(*entry);
      const MoveScore best = searcher.best(record.game.start(), {}).moves.at(0);
      EXPECT_EQ(best.score, record.move_values.at(0).discs) << name << " " << file.game();
      EXPECT_EQ(std::ranges::count(record.move_values, records::MoveValue{best.square, best.score}), 1);
      ++solved;
    }
  }
  EXPECT_EQ(solved, 39);
}

TEST(Searcher, EveryInstructionSetVisitsTheSameNodes) {
  if (fastest_instructions() == Instructions::portable) GTEST_SKIP() << "this processor has no AVX2";
  Dice dice(3);
  Searcher portable({.instructions = Instructions::portable});
  Searcher avx2({.instructions = Instructions::avx2});
  Searcher fastest;
  for (int empties = 1; empties <= 60; ++empties) {
    const Position position = random_game(dice, empties).position();
    const Limits limits{empties <= 17 ? Effort{empties} : Effort{7, Confidence::p87}};
    const Verdict expected = portable.all(position, limits);
    for (Searcher* searcher : {&avx2, &fastest}) {
      const Verdict verdict = searcher->all(position, limits);
      EXPECT_EQ(verdict.moves, expected.moves) << position.text();
      EXPECT_EQ(verdict.nodes, expected.nodes) << position.text();
    }
    for (const Instructions instructions : {Instructions::avx2, fastest_instructions()})
      EXPECT_EQ(perft(position, 4, instructions), perft(position, 4, Instructions::portable));
  }
}

/// The search's signature. Pruning, move order, the hash table and the weights all show in it, and a change
/// that is only meant to be faster or tidier must keep it. Any other gives the new counts here, on every
/// processor.
TEST(Searcher, VisitsAKnownNumberOfNodes) {
  const auto nodes = [](int empties, Effort effort) {
    Dice dice(empties);
    Searcher searcher;
    std::uint64_t sum = 0;
    for (int count = 0; count < 4; ++count)
      sum += searcher.best(random_game(dice, empties).position(), {effort}).nodes;
    return sum;
  };
  EXPECT_EQ(nodes(44, {8}), 260'425U);
  EXPECT_EQ(nodes(36, {12, Confidence::p73}), 242'900U);
  EXPECT_EQ(nodes(19, {19}), 7'388'805U);
}

TEST(Searcher, KeepsToItsLimitsAndAlwaysHasAMove) {
  const Position position = black_first("f5d6c3d3c4").position();
  Searcher searcher;
  EXPECT_EQ(searcher.best(position, {{6}}).effort.depth, 6);

  searcher.forget();
  const Verdict counted = searcher.best(position, {.nodes = 100'000});
  EXPECT_GE(counted.nodes, 50'000U);
  EXPECT_LT(counted.nodes, 110'000U);
  searcher.forget();
  EXPECT_EQ(searcher.best(position, {.nodes = 100'000}).nodes, counted.nodes);

  const Verdict timed = searcher.best(position, {.time = Millis(0)});
  EXPECT_EQ(timed.effort.depth, 1);
  int questions = 0;
  const Verdict stopped = searcher.best(position, {.should_stop = [&] { return ++questions >= 50; }});
  EXPECT_EQ(questions, 50);
  EXPECT_LT(stopped.nodes, 50U * 4000);
  for (const Verdict& verdict : {counted, timed, stopped}) {
    EXPECT_TRUE(position.legal_moves().contains(verdict.moves.at(0).square));
    EXPECT_FALSE(verdict.is_exact);
  }
}

TEST(Searcher, SeesAWipeOut) {
  const Verdict verdict = Searcher().best(black_first(wipe_out.substr(0, 16)).position(), {{4}});
  EXPECT_EQ(verdict.moves.at(0), (MoveScore{square("e3"), 64}));
}

TEST(Stability, AStableDiscIsNeverFlipped) {
  Dice dice(4);
  int found = 0;
  for (int count = 0; count < 500; ++count) {
    Game game = random_game(dice, 5 + (count % 25));
    const auto [black, white] = game.board().discs;
    const Bitboard stable = Stability::get().anywhere(black, white);
    found += Squares{stable}.size();
    while (!game.is_over()) {
      ASSERT_TRUE(game.play(dice.one_of(game.legal_moves())));
      ASSERT_EQ(game.board().discs.black & stable, stable) << game.transcript();
    }
  }
  EXPECT_GT(found, 1000);
}

TEST(Evaluation, IsTheSameInEverySymmetry) {
  Dice dice(6);
  const Evaluation& evaluation = Evaluation::trained();
  for (int empties = 4; empties < 60; ++empties) {
    const Node node = Node::of(random_game(dice, empties).position());
    for (unsigned symmetry = 1; symmetry < symmetries; ++symmetry) {
      const Node image{turned(node.own, symmetry), turned(node.other, symmetry)};
      EXPECT_EQ(evaluation.fine(Inputs::of(image)), evaluation.fine(Inputs::of(node)));
    }
  }
}

TEST(Flips, AreThoseOfTheRules) {
  Dice dice(7);
  for (int count = 0; count < 3000; ++count) {
    const Square move(count % Square::count);
    const Bitboard own = dice.next() & (count % 3 == 0 ? dice.next() : ~Bitboard{}) & ~move.bit();
    const Bitboard rest = ~own & ~move.bit();
    const Bitboard other = rest & (dice.next() | dice.next());
    ASSERT_EQ(flips_at({own, other}, move.index()), bitboard::flips(own, other, move));
    ASSERT_EQ(last_flips(own, move.index()), std::popcount(bitboard::flips(own, rest, move)));
  }
}

TEST(ProbCut, IsFittedToTheWeightsThatAreCompiledIn) {
  const Deviations compiled = Deviations::read(embedded::probcut());
  EXPECT_EQ(compiled.write(), embedded::probcut());
  EXPECT_THROW(Deviations::read("midgame 1 2"), std::runtime_error);

  // On other positions than those of the fit.
  Dice dice(8);
  Searcher searcher({.table_bits = 10});
  for (const auto& [empties, depth] : {std::pair(36, 6), std::pair(14, 14)}) {
    const int shallow = ProbCut::shallow_depth(depth);
    constexpr int samples = 150;
    double squares = 0;
    for (int count = 0; count < samples; ++count) {
      Game game = random_game(dice, 54);
      while (!game.is_over() && game.ply() < 59 - empties)
        ASSERT_TRUE(game.play(searcher.best(game.position(), {{2}}).moves.at(0).square));
      if (game.is_over()) continue;
      const MoveScore move = searcher.best(game.position(), {{2}}).moves.at(0);
      searcher.forget();
      const int guessed = searcher.score_of(game.position(), move, {shallow + 1}, {}).value();
      squares += std::pow(searcher.score_of(game.position(), move, {depth + 1}, {}).value() - guessed, 2);
    }
    EXPECT_NEAR(std::sqrt(squares / samples) / compiled.at(empties, depth, shallow), 1, 0.25)
        << "fit probcut.txt again";
  }
}

TEST(Training, IsRepeatableAndLearns) {
  int reported = 0;
  const auto trained = [&](std::uint64_t seed, int games) {
    return train({games, seed}, [&](TrainingProgress progress) { reported = progress.games; });
  };
  const std::string bytes = trained(1, 300).write();
  EXPECT_EQ(reported, 300);
  EXPECT_EQ(trained(1, 300).write(), bytes);
  EXPECT_NE(trained(2, 300).write(), bytes);
  EXPECT_LE(bytes.size(), 4'000'000U);
  EXPECT_EQ(Weights::read(bytes).write(), bytes);
  EXPECT_THROW(Weights::read(bytes.substr(1)), std::runtime_error);
  EXPECT_THROW(Weights::read(std::string(bytes).replace(100, 2, "\x7f\x7f")), std::runtime_error)
      << "it could overflow";

  const auto error_of = [](const Evaluation& evaluation) {
    Dice dice(5);
    Searcher solver;
    Searcher searcher({.evaluation = &evaluation});
    int error = 0;
    for (int count = 0; count < 100; ++count) {
      const Position position = random_game(dice, 10).position();
      error += std::abs(solver.best(position, {}).score - searcher.best(position, {{1}}).score);
    }
    return error;
  };
  const int learnt = error_of(Evaluation(trained(1, 4000)));
  EXPECT_LT(learnt, error_of(Evaluation(Weights{})) * 9 / 10);
  EXPECT_LT(error_of(Evaluation::trained()), learnt);
}

}  // namespace
}  // namespace othello::testing
