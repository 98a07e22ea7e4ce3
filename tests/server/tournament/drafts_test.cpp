#include <string>

#include <fmt/format.h>

#include "tests/server/tournament/event_world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Drafts : public RealEvent {
 protected:
  std::string draft() { return text_of(staff().draft.value().pairings); }
  std::string edit(DraftAction action, const std::vector<std::string>& names = {}) {
    std::vector<PlayerId> players;
    players.reserve(names.size());
    for (const std::string& name : names) players.push_back(id(name));
    return tell(EditDraft{event, action, players});
  }
};

TEST_F(Drafts, OnlyDirectorsSeeOneAndItOutlastsARestart) {
  start_event(4, 2, {.drafts = true});
  EXPECT_EQ(draft(), "P1-P3 P4-P2");
  ASSERT_EQ(edit(DraftAction::swap, {"P3", "P4"}), "ok");
  Guest& stranger = enrol("Sly");
  EXPECT_EQ(reason(stranger, AskStaff{event}), "directors_only");
  EXPECT_EQ(reason(stranger, AskRound{event, 1}), "no_such_round");
  EXPECT_EQ(reason(stranger, EditDraft{event}), "directors_only");
  EXPECT_EQ(pairings(), "");
  restart();
  wait(1h);
  EXPECT_EQ(news().round, 0);
  ASSERT_EQ(edit(DraftAction::publish), "ok");
  EXPECT_EQ(pairings(), "P1-P4 P3-P2");
  EXPECT_EQ(edit(DraftAction::publish), "no_draft");
  EXPECT_EQ(log_of(connect()), "start publish_edited");
}

TEST_F(Drafts, WhatIsFixedStaysWhileTheRestIsPairedAgain) {
  start_event(7, 3, {.drafts = true});
  ASSERT_EQ(edit(DraftAction::pair, {"P2", "P1"}), "ok");
  ASSERT_EQ(edit(DraftAction::bye, {"P3"}), "ok");
  EXPECT_EQ(draft(), "P2-P1 P4-P6 P7-P5 P3");
  // That takes P1 from their fixed board, which lets P2 go too.
  ASSERT_EQ(edit(DraftAction::pair, {"P7", "P1"}), "ok");
  EXPECT_EQ(draft(), "P7-P1 P2-P5 P6-P4 P3");
  ASSERT_EQ(tell(Withdraw{event, id("P6")}), "ok");
  EXPECT_EQ(draft(), "P7-P1 P2-P4 P5-P3");
  EXPECT_EQ(edit(DraftAction::bye, {"P2"}), "no_bye");
  EXPECT_EQ(edit(DraftAction::swap, {"P2", "P6"}), "not_in_draft");
  ASSERT_EQ(edit(DraftAction::release), "ok");
  EXPECT_EQ(draft(), "P1-P4 P5-P2 P3-P7");
}

TEST_F(Drafts, ASecondTapOrAnUnseenChangeIsRefused) {
  start_event(4, 2, {.drafts = true});
  const EditDraft swap{event, DraftAction::swap, std::vector{id("P1"), id("P3")},
                       staff().draft.value().revision};
  EXPECT_EQ(tell(swap), "ok");
  EXPECT_EQ(tell(swap), "draft_changed");
  EXPECT_EQ(draft(), "P3-P1 P4-P2");
  const EditDraft publish{event, DraftAction::publish, {}, staff().draft.value().revision};
  ASSERT_EQ(tell(AddEntrants{event, {{"Late"}}}), "ok");
  EXPECT_EQ(tell(publish), "draft_changed");
}

TEST_F(Drafts, ACorrectionPairsItAgainAndARepeatIsMarked) {
  start_event(4, 3, {.drafts = true});
  edit(DraftAction::publish);
  play_round();
  EXPECT_EQ(draft(), "P2-P1 P3-P4");
  ASSERT_EQ(score("P3", 40), "ok");
  EXPECT_EQ(draft(), "P2-P3 P4-P1");
  ASSERT_EQ(edit(DraftAction::pair, {"P1", "P3"}), "ok");
  EXPECT_EQ(staff().draft.value().pairings.boards.at(0).is_repeat, true);
}

TEST_F(Drafts, APlayerCannotStepOutOfOneAndBackIn) {
  open_event(3, 3, {.drafts = true});
  Guest& ann = connect({.name = "Ann"});
  ask(ann, Enter{event});
  direct(DirectorAction::start);
  EXPECT_EQ(reason(ann, about_it(EditEntrant{.sit_out = 1})), "round_is_paired");
  EXPECT_EQ(reason(ann, about_it(EditEntrant{.sit_out = 2})), "ok");
}

TEST_F(Drafts, ARoundRobinOnlySwapsColours) {
  open_event(4, 0, {.drafts = true}, {.system = System::round_robin});
  direct(DirectorAction::start);
  ASSERT_EQ(draft(), "P1-P4 P2-P3");
  EXPECT_EQ(edit(DraftAction::swap, {"P1", "P2"}), "pairs_are_scheduled");
  EXPECT_EQ(edit(DraftAction::swap, {"P1", "P4"}), "ok");
  ASSERT_EQ(tell(about_it(EditEntrant{.player = id("P3"), .sit_out = 1})), "ok");
  EXPECT_EQ(draft(), "P4-P1 P2");
}

TEST_F(Drafts, ARoundWithoutResultsIsUndoneOnceAndThenTheStart) {
  start_event(4, 3);
  play_round();
  ASSERT_EQ(news().round, 2);
  score("P1", 40);
  EXPECT_EQ(undo(2), "round_has_results");
  ASSERT_EQ(tell(RestartBoard{event, 2, 1}), "ok");
  EXPECT_EQ(undo(2), "ok");
  EXPECT_EQ(undo(2), "undo_of_past_round");
  restart();
  EXPECT_EQ(news().round, 1);
  EXPECT_EQ(draft(), "P2-P1 P3-P4");
  for (const int board : {1, 2}) ASSERT_EQ(tell(RestartBoard{event, 1, board}), "ok");
  EXPECT_FALSE(staff().draft);
  EXPECT_EQ(undo(1), "ok");
  EXPECT_EQ(undo(0), "ok");
  EXPECT_EQ(news().status, Status::waiting);
}

TEST_F(Drafts, UndoingAnOnlineRoundAbortsItsGamesButNotTheDirectorsOwnRatedOne) {
  CreateTournament online;
  online.clock = TimeControl{5min};
  online.rated = true;
  open_event(0, 1, {}, online);
  for (const char* name : {"Ann", "Bob"}) ask(enrol(name), Enter{event});
  direct(DirectorAction::start);
  const GameCode first = news().pairings.boards.at(0).game.value();
  ASSERT_EQ(undo(1), "ok");
  wait(1s);
  EXPECT_EQ(store.games().find(first)->status, Status::aborted);
  direct(DirectorAction::open_entries);
  for (Guest* each : {director, &enrol("Cy")}) ask(*each, Enter{event});
  ASSERT_EQ(edit(DraftAction::publish), "ok");
  EXPECT_EQ(undo(1), "ruling_on_own_game");
  Guest& puppet = enrol("Puppet");
  ASSERT_EQ(tell(SetStaff{event, "@Puppet"}), "ok");
  EXPECT_EQ(reason(puppet, DirectTournament{event, DirectorAction::undo_round, {}, 1}),
            "ruling_on_directors_game");
}

TEST_F(Drafts, TheFinishIsUndoneWithItsOpenBoardsButWithoutThoseWhoHaveLeft) {
  open_event(3, 3);
  Guest& ann = enrol("Ann");
  ask(ann, Enter{event});
  const PlayerId leaver = ann.id();
  direct(DirectorAction::start);
  score("P1", 40);
  EXPECT_EQ(direct(DirectorAction::reopen), "not_finished");
  direct(DirectorAction::finish);
  ASSERT_EQ(ask(ann, DeleteAccount{password}), "ok");
  wait(2s);
  ASSERT_EQ(direct(DirectorAction::reopen), "ok");
  EXPECT_TRUE(news().is_paused);
  EXPECT_TRUE(news().pairings.boards.at(0).score);
  EXPECT_FALSE(news().pairings.boards.at(1).score);
  for (const Placing& each : news().standings) EXPECT_EQ(each.has_withdrawn, each.player.id == leaver);
}

TEST_F(Drafts, UndoingTheFinishCountsAgainstTheDirectorsTournaments) {
  config.limits.tournaments_per_member = 1;
  start();
  open_event(2, 1);
  direct(DirectorAction::finish);
  const AboutTournament first = event;
  open_event(2, 1);
  EXPECT_EQ(tell(DirectTournament{first, DirectorAction::reopen}), "too_many_tournaments");
}

TEST_F(Drafts, ClubsAreKeptApartInTheFirstRoundOnly) {
  open_event(8, 3, {.keep_apart = KeepApart::club});
  // The usual pairing is 1-5, 2-6, 3-7 and 4-8.
  for (int number = 1; number <= 8; ++number) {
    const Registration details{.club = number > 4 ? std::string(1, "abcd"[number - 5])
                                                  : std::string(1, "ABCD"[number - 1])};
    ASSERT_EQ(
        tell(about_it(EditEntrant{.player = id("P" + std::to_string(number)), .registration = details})),
        "ok");
  }
  direct(DirectorAction::start);
  const std::string round = pairings();
  for (int number = 1; number <= 4; ++number) {
    EXPECT_EQ(round.find(fmt::format("P{}-P{}", number, number + 4)), std::string::npos) << round;
    EXPECT_EQ(round.find(fmt::format("P{}-P{}", number + 4, number)), std::string::npos) << round;
  }
}

using Entrants = RealEvent;

TEST_F(Entrants, NamesakesAreToldApartAndEachIsFoundAgain) {
  open_event(0, 3);
  const RosterLine listed{"Ana Belmor", 1800, {59'001, "fra"}};
  ASSERT_EQ(
      tell(AddEntrants{event, {listed, {"Ana Belmor", {}, {59'002, "FRA"}}, {"ana belmor", {}, {0, "FRA"}}}}),
      "ok");
  EXPECT_EQ(tell(AddEntrants{event, {listed}}), "ok");
  EXPECT_EQ(ranking(), "Ana Belmor (59001) Ana Belmor (59002) ana belmor (+)");
  EXPECT_EQ(placing("Ana Belmor (59001)").registration.country, "FRA");
  EXPECT_EQ(tell(AddEntrants{event, {{"Ana Belmor"}}}), "namesakes_unclear");
  EXPECT_EQ(tell(AddEntrants{event, {{"Bo Castun", {}, {59'001}}}}), "id_has_entered");
  EXPECT_EQ(tell(about_it(EditEntrant{.player = id("ana belmor (+)"), .registration = {59'002}})),
            "id_has_entered");
  EXPECT_EQ(reason(connect({.name = "Ana Belmor"}), Enter{event}), "name_needs_link");
  for (const char* name : {"Ana Belmor (59002)", "ana belmor (+)"}) tell(Withdraw{event, id(name)});
  EXPECT_EQ(ranking(), "Ana Belmor");
}

TEST_F(Entrants, OnlyTheirOwnLinkTakesTheIdOfAListedPlayer) {
  open_event(0, 3);
  tell(AddEntrants{event, {{"BELMOR, Ana", 1810, {59'001, "FRA"}}}});
  Guest& ana = connect({.name = "Ana Belmor"});
  EXPECT_EQ(reason(ana, Enter{event}), "name_needs_link");
  tell(AskStaff{event});
  const LinkKey key = director->last<StaffNews>().keys.at(0).key;
  Guest& other = connect({.name = "Bo"});
  ask(other, Enter{event});
  EXPECT_EQ(reason(other, Enter{event, key}), "entered_otherwise");
  ask(other, Withdraw{event});
  direct(DirectorAction::close_entries);
  for (int tap = 0; tap < 2; ++tap) ASSERT_EQ(ask(ana, Enter{event, key}), "ok");
  EXPECT_EQ(reason(other, Enter{event, key}), "wrong_key");
  ASSERT_EQ(ranking(), "Ana Belmor");
  EXPECT_EQ(placing("Ana Belmor").registration.wof_id, 59'001);
  EXPECT_EQ(log_of(*director), "claim");
  EXPECT_EQ(reason(ana, about_it(EditEntrant{.registration = {1}})), "directors_only");
  EXPECT_EQ(tell(about_it(EditEntrant{.player = ana.id(), .name = "Fool"})), "name_is_their_own");
}

TEST_F(Entrants, AnInvitationTakesAListedIdButALinkNoLongerDoesAfterTheStart) {
  open_event(0, 3);
  Guest& ann = enrol("Ann");
  tell(AddEntrants{event, {{"Ann Lee", {}, {59'001}}, {"Bo Ray", {}, {59'002}}}});
  ASSERT_EQ(tell(AddEntrants{event, {{"@Ann", {}, {59'001}}}}), "ok");
  ASSERT_EQ(ask(ann, Enter{event}), "ok");
  EXPECT_EQ(ranking(), "Ann Bo Ray");
  direct(DirectorAction::start);
  tell(AskStaff{event});
  EXPECT_EQ(reason(connect(), Enter{event, director->last<StaffNews>().keys.at(0).key}),
            "name_at_real_board");
}

TEST_F(Entrants, OnlyThoseWhoHaveCheckedInArePairedAndTheRestCanComeLate) {
  open_event(5, 3, {.check_in = true});
  EXPECT_EQ(direct(DirectorAction::start), "too_few_checked_in");
  for (const char* name : {"P1", "P2", "P4", "P5"})
    tell(about_it(EditEntrant{.player = id(name), .checked_in = true}));
  direct(DirectorAction::start);
  restart();
  EXPECT_EQ(pairings(), "P1-P4 P5-P2");
  EXPECT_EQ(news().entrant_count, 4);
  ASSERT_EQ(tell(about_it(EditEntrant{.player = id("P3"), .checked_in = true})), "ok");
  play_round();
  EXPECT_EQ(news().pairings.boards.size() + news().pairings.byes.size(), 3U);
  EXPECT_FALSE(news().absent);
}

TEST_F(Entrants, ARoundSatOutScoresNothingAndAByeItsDiscs) {
  open_event(4, 2, {.bye_discs = 40});
  ASSERT_EQ(tell(about_it(EditEntrant{.player = id("P1"), .sit_out = 1})), "ok");
  direct(DirectorAction::start);
  EXPECT_EQ(pairings(), "P2-P3 P4");
  EXPECT_EQ(tell(about_it(EditEntrant{.player = id("P2"), .sit_out = 1})), "round_is_paired");
  play_round();
  EXPECT_EQ(placing("P1").points, 0);
  EXPECT_EQ(placing("P4").discs, 40);
  EXPECT_EQ(news().pairings.boards.size(), 2U);
}

TEST_F(Entrants, ARoundThatAllSitOutPassesAndTheWithdrawnComeBack) {
  open_event(3, 3);
  for (const char* name : {"P1", "P2", "P3"}) tell(about_it(EditEntrant{.player = id(name), .sit_out = 1}));
  direct(DirectorAction::start);
  ASSERT_EQ(news().round, 2);
  tell(Withdraw{event, id("P1")});
  ASSERT_EQ(tell(about_it(EditEntrant{.player = id("P1"), .reinstate = true})), "ok");
  EXPECT_FALSE(placing("P1").has_withdrawn);
  EXPECT_EQ(log_of(*director), "start withdraw reinstate");
}

}  // namespace
}  // namespace othello::testing
