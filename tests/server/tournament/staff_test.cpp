#include <algorithm>
#include <string>

#include "tests/server/tournament/event_world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

/// Black wins 64-0.
constexpr const char* shortest_game = "f5d6c5f4e7f6g5e6e3";

class Staff : public RealEvent {
 protected:
  LinkKey name_scorer(const std::string& name, bool relays = false) {
    EXPECT_EQ(tell(SetStaff{event, name, relays}), "ok");
    return staff().scorers.back().key;
  }
  LinkKey key_of(const std::string& name) {
    const StaffNews known = staff();
    return std::ranges::find(known.keys, id(name), &PlayerKey::player)->key;
  }
  BoardNews board(int number) { return news().pairings.boards.at(number - 1); }
};

TEST_F(Staff, AScorersLinkEntersResultsAndNothingElse) {
  start_event(4, 3);
  const LinkKey key = name_scorer("Sam");
  Guest& phone = connect();
  EXPECT_EQ(reason(phone, SetResult{event, 1, 1, {40, 24}}), "directors_only");
  EXPECT_EQ(reason(phone, SetResult{event, 1, 1, {40, 24}, {}, {}, {}, key_of("P1")}), "directors_only");
  EXPECT_EQ(reason(phone, SetMoves{event, 1, 1, "f5", "", {}, key}), "scorer_cannot_relay");
  EXPECT_EQ(reason(phone, ReportResult{event, 1, 1, {40, 24}, key}), "not_your_board");
  for (const int number : {1, 1, 2})
    EXPECT_EQ(reason(phone, SetResult{event, 1, number, {40, 24}, {}, {}, {}, key}), "ok");
  ASSERT_EQ(news().round, 2);
  EXPECT_EQ(reason(phone, SetResult{event, 1, 1, {0, 64}, {}, {}, {}, key}), "scorers_limits");
  EXPECT_EQ(reason(phone, AskStaff{event}), "directors_only");
  ASSERT_EQ(tell(SetStaff{event, "sam", {}, true}), "ok");
  EXPECT_EQ(reason(phone, SetResult{event, 2, 1, {40, 24}, {}, {}, {}, key}), "wrong_key");
  EXPECT_EQ(log_of(phone), "start add_scorer result result remove_scorer");
  const Ruling result = phone.last<LogNews>().rulings.at(2);
  EXPECT_EQ(result.by_scorer, "Sam");
  EXPECT_FALSE(result.by);
  EXPECT_EQ(result.players.at(1).name, "P3");
}

TEST_F(Staff, ACoDirectorDirectsNamesNoOtherAndTakesOverFromADirectorWhoLeaves) {
  open_event(4, 3);
  Guest& bob = enrol("Bob");
  enrol("Cy");
  ASSERT_EQ(tell(SetStaff{event, "@bob"}), "ok");
  EXPECT_EQ(reason(bob, SetStaff{event, "@Cy"}), "head_director_only");
  EXPECT_EQ(reason(bob, DirectTournament{event, DirectorAction::start}), "ok");
  ask(bob, ListTournaments{});
  EXPECT_EQ(bob.last<Tournaments>().own.size(), 1U);
  ASSERT_EQ(ask(*director, DeleteAccount{password}), "ok");
  director = &bob;
  wait(2s);
  restart();
  EXPECT_EQ(news().status, Status::playing);
  EXPECT_EQ(news().director.name, "Bob");
  EXPECT_EQ(tell(SetStaff{event, "@Cy"}), "ok");
}

TEST_F(Staff, AReportCountsOnlyWhenBothPlayersGiveIt) {
  start_event(4, 3);
  Guest& phone = connect();
  const auto report = [&](const char* name, int discs) {
    return reason(phone, ReportResult{event, 1, 1, {discs, 64 - discs}, key_of(name)});
  };
  EXPECT_EQ(report("P2", 40), "not_your_board");
  EXPECT_EQ(report("P1", 40), "ok");
  EXPECT_EQ(report("P1", 40), "ok");
  EXPECT_EQ(report("P3", 24), "ok");
  EXPECT_FALSE(board(1).score);
  EXPECT_EQ(report("P3", 40), "ok");
  EXPECT_EQ(board(1).score, (ByColor<int>{40, 24}));
  score("P1", 41);
  for (const char* name : {"P1", "P3"}) report(name, 10);
  EXPECT_EQ(board(1).score, (ByColor<int>{41, 23}));
  EXPECT_EQ(log_of(phone), "start agreed result");
  EXPECT_EQ(phone.last<LogNews>().rulings.front().was, (ByColor<int>{40, 24}));
}

TEST_F(Staff, MovesAndResultAreCheckedAgainstEachOtherInEitherOrder) {
  start_event(6, 3);
  score("P1", 40);
  EXPECT_EQ(tell(SetMoves{event, 1, 1, shortest_game}), "moves_end_otherwise");
  EXPECT_EQ(tell(SetMoves{event, 1, 1, "f5d6"}), "moves_unfinished");
  EXPECT_EQ(tell(SetMoves{event, 1, 1, "f5d6", {}, true}), "ok");
  EXPECT_EQ(tell(SetMoves{event, 1, 2, "f5a1"}), "moves_illegal");
  EXPECT_EQ(tell(SetMoves{event, 1, 2, shortest_game}), "ok");
  EXPECT_EQ(tell(SetResult{event, 1, 2, {0, 64}}), "moves_end_otherwise");
  EXPECT_EQ(tell(SetResult{event, 1, 2, {64, 0}}), "ok");
  restart();
  EXPECT_EQ(board(2).moves, shortest_game);
  EXPECT_EQ(news().recorded_games, 2);
}

TEST_F(Staff, TwoRelayersDoNotOverwriteEachOther) {
  start_event(2, 1);
  const LinkKey key = name_scorer("Sam", /*relays=*/true);
  Guest& phone = connect();
  EXPECT_EQ(reason(phone, SetMoves{event, 1, 1, "f5", "", {}, key}), "ok");
  EXPECT_EQ(reason(phone, SetMoves{event, 1, 1, "f5", "", {}, key}), "ok");
  EXPECT_EQ(tell(SetMoves{event, 1, 1, "f5d6", "f5"}), "ok");
  EXPECT_EQ(reason(phone, SetMoves{event, 1, 1, "", "f5", {}, key}), "moves_changed");
  EXPECT_EQ(undo(1), "round_has_results");
}

class BoardRatings : public RealEvent {
 protected:
  void start_with(const std::vector<Guest*>& members, int others = 0) {
    CreateTournament rated;
    rated.rated = true;
    open_event(others, 1, {}, rated);
    for (Guest* member : members) ASSERT_EQ(ask(*member, Enter{event}), "ok");
    direct(DirectorAction::start);
  }
  std::optional<BoardRecord> record_of(const std::string& name) {
    wait(100ms);
    EXPECT_EQ(tell(AskProfile{name}), "ok");
    EXPECT_EQ(director->last<Profile>().tally.games(), 0);
    return director->last<Profile>().over_the_board;
  }
};

TEST_F(BoardRatings, FollowTheFinishAndItsCorrectionsAndOutlastItsUndoing) {
  start_with({&enrol("Ann"), &enrol("Bob")});
  score("Ann", 40);
  // As after a first win online.
  EXPECT_EQ(record_of("Ann").value().rating.rating, 1662);
  restart();
  score("Ann", 24);
  EXPECT_EQ(record_of("Ann").value().rating.rating, 1338);
  EXPECT_EQ(record_of("Ann").value().tally, (Tally{0, 0, 1}));
  EXPECT_EQ(record_of("Bob").value().history.size(), 1U);
  ASSERT_EQ(tell(AskLeaderboard{.over_the_board = true}), "ok");
  EXPECT_EQ(director->last<Leaderboard>().leaders.at(0).over_the_board.value().rating, 1662);
  direct(DirectorAction::reopen);
  restart();
  EXPECT_EQ(record_of("Bob").value().rating.rating, 1662);
  score("Ann", 40);
  direct(DirectorAction::resume);
  EXPECT_EQ(record_of("Bob").value().rating.rating, 1338);
}

TEST_F(BoardRatings, NeedTwoMembersWhoEnteredAndAGameThatWasPlayed) {
  Guest& ann = enrol("Ann");
  start_with({&ann}, 1);
  score("Ann", 40);
  EXPECT_FALSE(record_of("Ann"));
  start_with({&ann, &enrol("Bob")});
  ASSERT_EQ(tell(SetResult{event, 1, 1, {64, 0}, {}, true}), "ok");
  EXPECT_FALSE(record_of("Ann"));
}

TEST_F(BoardRatings, ADirectorsOwnWinNeedsTheOpponentsWord) {
  director = &enrol("Dee");
  Guest& ann = enrol("Ann");
  start_with({director, &ann});
  ASSERT_EQ(pairings(), "Dee-Ann");
  score("Dee", 40);
  EXPECT_FALSE(record_of("Dee"));
  EXPECT_EQ(news().pairings.boards.at(0).is_unconfirmed, true);
  ASSERT_EQ(reason(ann, ReportResult{event, 1, 1, {40, 24}}), "ok");
  EXPECT_EQ(record_of("Dee").value().tally.wins, 1);
  EXPECT_EQ(reason(ann, ReportResult{event, 1, 1, {24, 40}}), "result_confirmed");
}

TEST_F(BoardRatings, ADirectorCannotRuleOrAppointALossAway) {
  director = &enrol("Dee");
  Guest& ann = enrol("Ann");
  start_with({director, &ann});
  for (Guest* each : {director, &ann}) ask(*each, ReportResult{event, 1, 1, {10, 54}});
  ASSERT_EQ(tell(SetResult{event, 1, 1, {0, 0}}), "ok");
  EXPECT_EQ(record_of("Ann").value().tally.wins, 1);
  start_with({director, &ann});
  score("Ann", 54);
  ASSERT_EQ(tell(SetStaff{event, "@Ann"}), "ok");
  EXPECT_EQ(record_of("Ann").value().tally.wins, 2);
  score("Ann", 55);
  EXPECT_EQ(record_of("Ann").value().tally.wins, 2);
}

TEST_F(BoardRatings, KeepWhatADirectorAndTheirOpponentAgreedWhateverTheDirectorDoes) {
  director = &enrol("Dee");
  Guest& ann = enrol("Ann");
  start_with({director, &ann});
  direct(DirectorAction::pause);
  for (Guest* each : {director, &ann}) ask(*each, ReportResult{event, 1, 1, {10, 54}});
  ASSERT_EQ(tell(SetResult{event, 1, 1, {0, 0}}), "ok");
  ASSERT_EQ(tell(ReportResult{event, 1, 1, {54, 10}}), "ok");
  ASSERT_EQ(tell(RestartBoard{event, 1, 1}), "ok");
  EXPECT_EQ(undo(1), "result_is_agreed");
  direct(DirectorAction::finish);
  EXPECT_EQ(record_of("Dee").value().tally, (Tally{0, 0, 1}));
}

TEST_F(BoardRatings, AScorersOwnWinNeedsTheOpponentsWordToo) {
  Guest& ann = enrol("Ann");
  Guest& bob = enrol("Bob");
  start_with({&ann, &bob});
  ASSERT_EQ(pairings(), "Ann-Bob");
  ASSERT_EQ(tell(SetStaff{event, "Desk"}), "ok");
  ASSERT_EQ(reason(ann, about_it(SetResult{
                            .round = 1, .board = 1, .score = {40, 24}, .key = staff().scorers.at(0).key})),
            "ok");
  EXPECT_FALSE(record_of("Ann"));
  ASSERT_EQ(reason(bob, ReportResult{event, 1, 1, {40, 24}}), "ok");
  EXPECT_EQ(record_of("Ann").value().tally.wins, 1);
}

TEST_F(BoardRatings, AGuestsGameStaysUnratedWhenAMemberTakesItOver) {
  Guest& guest = connect();
  Guest& heir = enrol("Heir");
  start_with({&enrol("Ann"), &guest});
  send(heir, AdoptGuest{guest.last<Welcome>().token});
  wait(2s);
  ASSERT_EQ(tell(RestartBoard{event, 1, 1}), "ok");
  ASSERT_EQ(score("Heir", 40), "ok");
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_FALSE(record_of("Ann"));
}

TEST_F(Staff, OnePlayerCannotFillTheLog) {
  open_event(3, 5);
  Guest& pest = connect();
  ASSERT_EQ(reason(pest, Enter{event}), "ok");
  direct(DirectorAction::start);
  for (int count = 0; count < tournament::most_own_rulings / 2; ++count) {
    ASSERT_EQ(reason(pest, about_it(EditEntrant{.sit_out = 2})), "ok");
    ASSERT_EQ(reason(pest, about_it(EditEntrant{.sit_in = 2})), "ok");
  }
  EXPECT_EQ(reason(pest, about_it(EditEntrant{.sit_out = 2})), "too_many_own_changes");
  EXPECT_EQ(tell(about_it(EditEntrant{.player = pest.id(), .sit_out = 2})), "ok");
  EXPECT_EQ(reason(pest, Withdraw{event}), "ok");
  direct(DirectorAction::open_entries);
  EXPECT_EQ(reason(pest, Enter{event}), "too_many_own_changes");
}

TEST_F(Staff, CorrectingAForfeitBringsBackWhoeverItPutOut) {
  start_event(4, 3);
  const auto forfeit = [&](int round) {
    const PlayerId absent = id("P4");
    for (const BoardNews& board : news().pairings.boards) {
      if (board.black != absent && board.white != absent) continue;
      const int discs = board.black == absent ? 0 : 64;
      ASSERT_EQ(tell(SetResult{event, round, board.board, {discs, 64 - discs}, {}, true}), "ok");
    }
  };
  forfeit(1);
  play_round();
  forfeit(2);
  ASSERT_TRUE(placing("P4").has_withdrawn);
  restart();
  ASSERT_EQ(score("P4", 20), "ok");
  EXPECT_FALSE(placing("P4").has_withdrawn);
}

TEST_F(Staff, OneThatIsCalledOffIsDeletedInTimeAndAFinishedOneIsNot) {
  start_event(2, 1);
  play_round();
  const AboutTournament finished = event;
  EXPECT_EQ(direct(DirectorAction::discard), "only_imported");
  open_event(2, 1);
  direct(DirectorAction::finish);
  let_days_pass(6);
  restart();
  EXPECT_EQ(tell(AskLog{event}), "ok");
  let_days_pass(2);
  restart();
  EXPECT_EQ(tell(WatchTournament{event}), "no_such_tournament");
  EXPECT_EQ(tell(WatchTournament{finished}), "ok");
}

}  // namespace
}  // namespace othello::testing
