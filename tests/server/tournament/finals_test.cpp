#include <string>

#include "tests/server/tournament/event_world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Finals : public RealEvent {
 protected:
  /// After one round, which leaves the players in the order of their seeds.
  void reach_finals(int players, const EventOptions& options) {
    start_event(players, 1, options);
    play_round();
  }
  std::string choose(const std::string& name, const FinalsChoice& choice) {
    return tell(about_it(EditEntrant{.player = id(name), .choice = choice}));
  }
};

TEST_F(Finals, EightPlayDownToOneAndTheRankingFollows) {
  reach_finals(18, {.finals = 8, .third_place = true});
  EXPECT_EQ(pairings(), "P1-P8 P4-P5 P2-P7 P3-P6");
  const double points = placing("P8").points;
  for (const char* winner : {"P8", "P4", "P7", "P3"}) score(winner, 40);
  restart();
  EXPECT_EQ(pairings(), "P4-P8 P3-P7");
  for (const char* winner : {"P8", "P3"}) score(winner, 40);
  EXPECT_EQ(pairings(), "P3-P8 P4-P7");
  EXPECT_EQ(tell(AddEntrants{event, {{"Late"}}}), "finals_begun");
  EXPECT_EQ(tell(about_it(ChangeTournament{.options = {.finals = 2}})), "finals_begun");
  for (const char* winner : {"P8", "P7"}) score(winner, 40);
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(ranking().substr(0, 26), "P8 P3 P7 P4 P1 P2 P5 P6 P9");
  EXPECT_EQ(placing("P8").points, points);
}

TEST_F(Finals, TheHigherSeedTakesTheDrawOrTheColourAndTheOtherTheRest) {
  reach_finals(8, {.finals = 4});
  ASSERT_EQ(choose("P1", {Color::white}), "ok");
  ASSERT_EQ(choose("P3", {Color::black}), "ok");
  EXPECT_EQ(pairings(), "P4-P1 P3-P2");
  for (const char* name : {"P1", "P2"}) score(name, 32);
  EXPECT_EQ(news().bracket.value().at(0).winner, id("P4"));
  EXPECT_EQ(news().bracket.value().at(1).winner, id("P2"));
}

TEST_F(Finals, APlayersOwnChoiceChangesNoBoardThatIsPublished) {
  open_event(1, 1, {.finals = 2});
  Guest& ann = enrol("Ann");
  ask(ann, Enter{event});
  direct(DirectorAction::start);
  ASSERT_EQ(reason(ann, about_it(EditEntrant{.choice = FinalsChoice{Color::white}})), "ok");
  score("Ann", 40);
  ASSERT_EQ(pairings(), "P1-Ann");
  ASSERT_EQ(reason(ann, about_it(EditEntrant{.choice = FinalsChoice{{}, true}})), "ok");
  EXPECT_EQ(news().pairings.boards.at(0).draw_goes_to, Color::black);
}

TEST_F(Finals, BestOfThreeSwapsColoursAndThenLetsTheDiscsChoose) {
  reach_finals(8, {.finals = 2, .best_of = 3, .third_place = true});
  choose("P1", {Color::black});
  choose("P2", {Color::black});
  EXPECT_EQ(pairings(), "P1-P2 P3-P4");
  score("P1", 33);
  score("P4", 40);
  EXPECT_EQ(pairings(), "P2-P1");
  score("P2", 40);
  EXPECT_EQ(pairings(), "P2-P1");
  score("P1", 32);
  EXPECT_EQ(ranking().substr(0, 11), "P2 P1 P4 P3");
}

TEST_F(Finals, TwoWinsEndAMatchAndAFullTieGoesToTheHigherSeed) {
  reach_finals(8, {.finals = 4, .best_of = 3});
  for (int game_number = 1; game_number <= 2; ++game_number) {
    score("P4", 40);
    score("P2", 32);
  }
  EXPECT_EQ(news().pairings.boards.size(), 1U);
  score("P2", 32);
  EXPECT_EQ(news().bracket.value().back().higher, id("P2"));
  EXPECT_EQ(news().bracket.value().back().lower, id("P4"));
}

TEST_F(Finals, ACorrectionCannotPullTheGroundFromUnderALaterRound) {
  reach_finals(8, {.finals = 4});
  play_round();
  ASSERT_EQ(pairings(), "P1-P2");
  EXPECT_EQ(tell(SetResult{event, 2, 1, {40, 24}}), "ok");
  EXPECT_EQ(tell(SetResult{event, 2, 1, {24, 40}}), "finals_depend_on_it");
  ASSERT_EQ(undo(3), "ok");
  EXPECT_EQ(tell(SetResult{event, 2, 1, {24, 40}}), "ok");
  EXPECT_EQ(text_of(staff().draft.value().pairings), "P2-P4");
}

TEST_F(Finals, ACorrectionOfTheRoundsThatWouldChangeTheFinalistsHasToBeInsistedOn) {
  reach_finals(6, {.finals = 2});
  EXPECT_EQ(tell(SetResult{event, 1, 3, {40, 24}}), "ok");
  EXPECT_EQ(tell(SetResult{event, 1, 1, {14, 50}}), "finalists_would_differ");
  EXPECT_EQ(tell(SetResult{event, 1, 1, {14, 50}, {}, {}, true}), "ok");
  EXPECT_EQ(pairings(), "P1-P2");
}

TEST_F(Finals, GoingHomeAfterTheLastRoundChangesNobodysQuotient) {
  start_event(6, 1, {.drafts = true, .finals = 2});
  tell(EditDraft{event});
  play_round();
  const double quotient = placing("P1").quotient;
  tell(Withdraw{event, id("P4")});
  EXPECT_EQ(placing("P1").quotient, quotient);
}

TEST_F(Finals, WithoutThemALoserCannotPickTheChampionByGoingHome) {
  start_event(4, 1, {});
  score("P1", 50);
  tell(Withdraw{event, id("P3")});
  score("P2", 40);
  EXPECT_EQ(placing("P1").quotient, 50);
  EXPECT_EQ(ranking().substr(0, 5), "P1 P2");
}

TEST_F(Finals, WhoeverLeavesBeforeThemIsReplacedAndWhoeverLeavesInThemLoses) {
  start_event(10, 1, {.finals = 4});
  tell(about_it(EditEntrant{.player = id("P2"), .sit_out = 2}));
  play_round();
  ASSERT_EQ(pairings(), "P1-P5 P3-P4");
  const double quotient = placing("P6").quotient;
  score("P1", 40);
  tell(Withdraw{event, id("P1")});
  score("P4", 40);
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(ranking().substr(0, 14), "P4 P1 P3 P5 P2");
  EXPECT_EQ(placing("P6").quotient, quotient);
}

TEST_F(Finals, ASmallFieldPlaysTheLargestThatItFillsAndAnEarlyFinishCrownsNobody) {
  reach_finals(3, {.finals = 8, .third_place = true});
  EXPECT_EQ(news().bracket.value().size(), 1U);
  direct(DirectorAction::finish);
  EXPECT_FALSE(news().bracket.value().at(0).winner);
}

TEST_F(Finals, OnlineTheirGamesBeginByThemselves) {
  CreateTournament online;
  online.clock = TimeControl{5min};
  open_event(0, 1, {.finals = 2}, online);
  Guest& ann = connect({.name = "Ann"});
  Guest& bob = connect({.name = "Bob"});
  for (Guest* each : {&ann, &bob}) ask(*each, Enter{event});
  direct(DirectorAction::start);
  for (Guest* loser : {&bob, &ann})
    ASSERT_EQ(ask(*loser, Resign{{news().pairings.boards.at(0).game.value()}}), "ok");
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(ranking(), "Bob Ann");
}

}  // namespace
}  // namespace othello::testing
