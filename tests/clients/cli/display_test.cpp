#include <gmock/gmock.h>

#include "clients/cli/play/narration.hpp"
#include "engine/records/record.hpp"
#include "server/model/game/view.hpp"
#include "tests/support/games.hpp"

namespace othello::cli {
namespace {

using namespace std::chrono_literals;
using ::testing::HasSubstr;
using ::testing::Not;

/// White's view of a Black-first game with five minutes each.
View view_after(std::string_view transcript) {
  const game::Policy policy;
  game::Room room({.status = protocol::Status::playing,
                   .terms = {Color::black, protocol::TimeControl{5min, 0s}},
                   .players = {protocol::PlayerId(1), protocol::PlayerId(2)},
                   .game = testing::black_first(transcript),
                   .clock = {{5min, 5min}}},
                  policy, {});
  for (const Color color : both_colors) room.set_present(color, true, {});
  return {Color::white, game::room_of(room, {{{}, "Boris\x1b[2J"}, {{}, "Zoë"}}, 0, {}),
          game::state_of(room, {})};
}

TEST(Display, APlainBoardMarksEverythingInAscii) {
  EXPECT_EQ(draw_board(view_after("f5"), {}, {}),
            "    a  b  c  d  e  f  g  h\n"
            " 1  .  .  .  .  .  .  .  .     X  Black  4  5:00\n"
            " 2  .  .  .  .  .  .  .  .        Boris?[2J\n"
            " 3  .  .  .  .  .  .  .  . \n"
            " 4  .  .  .  O  X  *  .  .     O  White  1  5:00  < to move\n"
            " 5  .  .  .  X (X)[X] .  .        Zo? (you)\n"
            " 6  .  .  .  *  .  *  .  . \n"
            " 7  .  .  .  .  .  .  .  . \n"
            " 8  .  .  .  .  .  .  .  .    * legal  [ ] last move  ( ) flipped\n");
}

TEST(Display, ColourAndUnicodeAreIndependent) {
  EXPECT_THAT(draw_board(view_after("f5"), {.has_color = true, .is_utf8 = true}, {}), HasSubstr("[●]"));
  EXPECT_THAT(draw_board(view_after("f5"), {.has_color = true}, {}), HasSubstr("m[X]\x1b[0m"));
  EXPECT_THAT(draw_board(view_after("f5"), {.is_utf8 = true}, {}),
              ::testing::AllOf(HasSubstr("Zoë"), Not(HasSubstr("\x1b"))));
}

TEST(Display, OnlyTheRunningClockTicks) {
  EXPECT_EQ(prompt_of(view_after("f5d6c3"), Instant(61s)), "[Black 5:00 | White 3:59] Your move> ");
  EXPECT_EQ(prompt_of(view_after("f5d6"), Instant(295'500ms)), "[Black 0:04.5 | White 5:00] Black to move> ");
  EXPECT_EQ(prompt_of(view_after("f5d6"), Instant(1h)), "[Black 0:00.0 | White 5:00] Black to move> ");
}

TEST(Narration, TellsTheMovesAndPassesOfStatesThatNeverCame) {
  const protocol::State before = view_after("d3c3b3b2f5a3a1").state;
  EXPECT_EQ(narrate_state(&before, view_after("d3c3b3b2f5a3a1c1e3"), {}),
            "White plays c1 and flips b2.\nBlack has no legal move and passes.\nWhite plays e3 and flips c3 "
            "d3.\nBlack to move.\n");
  EXPECT_THAT(narrate_state(&before, view_after("d3c3b3b2f5"), {}),
              ::testing::StartsWith("Taken back: a3a1.\nYour move"));
}

TEST(Narration, AResultGivesTheDiscsFirst) {
  EXPECT_EQ(records::result_sentence({Color::white, Reason::board_full, {30, 34}}, {30, 34}),
            "White wins 34-30.");
  EXPECT_EQ(records::result_sentence({Color::black, Reason::wipeout, {64, 0}}, {13, 0}),
            "Black wins 13-0 by wipe-out (official score 64-0).");
  EXPECT_EQ(records::result_sentence({{}, Reason::blocked, {32, 32}}, {31, 31}),
            "a draw, 31-31; neither side can move (official score 32-32).");
  EXPECT_EQ(records::result_sentence({Color::white, Reason::timeout, {0, 64}}, {9, 4}),
            "White wins; Black ran out of time. Discs: Black 9, White 4.");
}

}  // namespace
}  // namespace othello::cli
