#include <chrono>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/server/slow/slow_world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using Lines = std::vector<std::string>;

class Conditional : public SlowWorld {
 protected:
  void SetUp() override {
    SlowWorld::SetUp();
    start_with(slow(2h));
  }

  std::string leave(Guest& guest, const Lines& lines) { return ask(guest, SetConditionalMoves{game, lines}); }
};

TEST_F(Conditional, TheLineThatIsPlayedIntoIsAnsweredAndTheOthersAreDropped) {
  EXPECT_EQ(leave(*white, {"F5D6c3d3", "e6f4", "f5d6", "f5d6c5f4"}), "ok");
  EXPECT_EQ(white->last<ConditionalNews>().lines, (Lines{"f5d6c3d3", "e6f4", "f5d6c5f4"}));
  black->news();
  play("f5");
  EXPECT_EQ(black->news(), "state ok state");
  EXPECT_EQ(black->state().moves, "f5d6");
  EXPECT_EQ(white->last<ConditionalNews>().lines, (Lines{"c3d3", "c5f4"}));
  play("c4");
  EXPECT_EQ(black->state().moves, "f5d6c4");
  EXPECT_EQ(white->last<ConditionalNews>().lines, Lines{});
}

TEST_F(Conditional, OnlyTheirOwnerSeesThem) {
  Guest& visitor = connect();
  ask(visitor, Watch{game});
  black->news();
  visitor.news();
  leave(*white, {"f5d6"});
  EXPECT_EQ(black->news() + visitor.news(), "");
  start();
  Guest& owner = reconnect(*white);
  Guest& other = reconnect(*black);
  ask(owner, Join{game});
  ask(other, Join{game});
  EXPECT_EQ(owner.last<ConditionalNews>().lines, Lines{"f5d6"});
  EXPECT_TRUE(other.all<ConditionalNews>().empty());
}

TEST_F(Conditional, ABadLineIsRefusedByNameAndChangesNothing) {
  leave(*white, {"e6f4"});
  for (const auto& [lines, reason] :
       std::vector<std::pair<Lines, std::string>>{{{"f5d6", "f5a1"}, "line_illegal"},
                                                  {{"f5d6x"}, "line_illegal"},
                                                  {{"f5d6c3"}, "line_without_answer"},
                                                  {{"f5d6", "f5f6"}, "lines_disagree"},
                                                  {{"f5"}, "lines_out_of_range"},
                                                  {Lines(31, "f5d6"), "lines_out_of_range"}}) {
    leave(*white, lines);
    EXPECT_EQ(reason_of(*white), reason) << lines.back();
  }
  EXPECT_EQ(ask(*white, SetConditionalMoves{game, {"f5d6"}, 1}), "stale_move");
  EXPECT_EQ(leave(*black, {"f5d6"}), "not_allowed");
  EXPECT_EQ(leave(connect(), {"f5d6"}), "not_a_player");
  EXPECT_EQ(stored().conditional.white, (std::vector<game::ConditionalLine>{{square("e6"), square("f4")}}));
  start_with(slow(59min));
  leave(*white, {"f5d6"});
  EXPECT_EQ(reason_of(*white), "conditional_in_live_game");
  ask(*white, Create{.wanted = slow(2h), .color = ColorChoice::white, .computer = 8});
  game = {white->state().game};
  EXPECT_EQ(leave(*white, {"f5d6"}), "not_allowed");
}

TEST_F(Conditional, SettingThemGivesNobodyTime) {
  pass(1h);
  leave(*white, {"f5d6"});
  EXPECT_EQ(reading().left.black, 1h);
}

TEST_F(Conditional, ACrashBetweenAMoveAndItsAnswerLosesNeither) {
  leave(*white, {"f5d6"});
  send(*black, Move{game, square("f5")});
  store.finish_write(FakeStore::Fate::stored);
  start();
  EXPECT_EQ(stored().game.transcript(), "f5");
  wait(11s);
  EXPECT_EQ(stored().game.transcript(), "f5d6");
}

TEST_F(Conditional, AnAnswerDoesNotDeclineADrawThatItsPlayerHasNotSeen) {
  leave(*white, {"f5d6"});
  ask(*black, Offer{about(OfferKind::draw)});
  play("f5");
  EXPECT_EQ(white->state().moves, "f5d6");
  EXPECT_EQ(ask(*white, Accept{about(OfferKind::draw)}), "ok");
}

TEST_F(Conditional, ATakebackDropsThem) {
  play("f5d6");
  leave(*white, {"c3d3"});
  ask(*white, Offer{about(OfferKind::takeback)});
  ask(*black, Accept{about(OfferKind::takeback)});
  EXPECT_EQ(white->state().moves, "f5");
  EXPECT_EQ(white->last<ConditionalNews>().lines, Lines{});
}

TEST_F(Conditional, ALineGoesOnThroughAPass) {
  play("d3c3b3b2f5a3");
  // After a1 c1, Black has no move.
  EXPECT_EQ(leave(*white, {"a1c1e3"}), "ok");
  play("a1");
  EXPECT_EQ(black->state().moves, "d3c3b3b2f5a3a1c1e3");
}

}  // namespace
}  // namespace othello::testing
