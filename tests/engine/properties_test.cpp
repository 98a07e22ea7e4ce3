#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/games.hpp"
#include "tests/support/naive_rules.hpp"

namespace othello::testing {
namespace {

int any_below(int count) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, count));
}

/// From nearly empty to full, and from even to lopsided, which gives the longest runs.
NaiveGame any_position() {
  const int empty = any_below(100);
  const int black = any_below(100);
  NaiveGame position{"", any_below(2) == 0 ? 'X' : 'O'};
  while (position.board.size() < 64) {
    const char disc = any_below(100) < black ? 'X' : 'O';
    position.board += any_below(100) < empty ? '-' : disc;
  }
  return position;
}

Position position_of(const NaiveGame& referee) {
  return Position::parse(referee.board + ' ' + referee.turn).value();
}

void play_to_the_end(NaiveGame referee) {
  Game game(position_of(referee));
  for (bool passed = referee.pass_if_stuck(); !game.is_over(); passed = referee.pass_if_stuck()) {
    const std::vector<int> legal = referee.legal(referee.turn);
    RC_ASSERT(indexes(game.legal_moves()) == legal);
    RC_ASSERT(game.passed().has_value() == passed);
    RC_ASSERT((game.turn() == Color::black) == (referee.turn == 'X'));

    const Game before = game;
    const int move = legal[any_below(static_cast<int>(legal.size()))];
    RC_ASSERT(game.play(Square(move)) && referee.play(move));
    RC_ASSERT(game.board().text() == referee.board);
    RC_ASSERT(game.at_ply(before.ply()) == before);
  }
  RC_ASSERT(referee.legal('X').empty() && referee.legal('O').empty());
  const ByColor<int> score = game.result().value().score;
  const auto lead = std::ranges::count(referee.board, 'X') - std::ranges::count(referee.board, 'O');
  const auto empty = std::ranges::count(referee.board, '-');
  RC_ASSERT(score.black + score.white == 64);
  RC_ASSERT(score.black - score.white == (lead == 0 ? 0 : lead + (lead > 0 ? empty : -empty)));
}

RC_GTEST_PROP(AgainstTheReferee, EverySquareOfAnyBoardFlipsTheSame, ()) {
  for (int boards = 0; boards < 20; ++boards) {
    const NaiveGame referee = any_position();
    const Position position = position_of(referee);
    RC_ASSERT(position.text() == referee.board + ' ' + referee.turn);
    RC_ASSERT(indexes(position.legal_moves()) == referee.legal(referee.turn));
    for (int index = 0; index < 64; ++index)
      RC_ASSERT(indexes(position.flips(Square(index))) == referee.flips(index, referee.turn));
  }
}

RC_GTEST_PROP(AgainstTheReferee, GamesFromTheStart, (bool is_black_first)) {
  play_to_the_end({Game().board().text(), is_black_first ? 'X' : 'O'});
}

RC_GTEST_PROP(AgainstTheReferee, GamesFromAnyPosition, ()) {
  play_to_the_end(any_position());
}

}  // namespace
}  // namespace othello::testing
