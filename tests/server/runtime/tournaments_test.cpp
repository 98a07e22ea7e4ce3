#include <algorithm>
#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Events : public World {
 protected:
  void open_event(int players, CreateTournament request = {}) {
    request.name = "Club night";
    request.first = Color::black;
    request.clock = TimeControl{5min};
    director = &enrol("Dee");
    ASSERT_EQ(ask(*director, request), "ok");
    event = {director->last<TournamentNews>().tournament};
    for (int number = 0; number < players; ++number) {
      const std::string name = "P" + std::to_string(number);
      Guest& player = request.rated ? enrol(name) : connect({.name = name});
      ASSERT_EQ(ask(player, Enter{event}), "ok");
      entrants[player.id()] = &player;
    }
  }

  void start_event(int players, const CreateTournament& request = {}) {
    open_event(players, request);
    ASSERT_EQ(direct(DirectorAction::start), "ok");
    wait(100ms);
  }

  void restart() {
    start();
    director = &reconnect(*director);
    for (auto& [id, player] : entrants) player = &reconnect(*player);
    wait(200ms);
  }

  std::string direct(DirectorAction action) { return ask(*director, DirectTournament{event, action}); }

  TournamentNews news() {
    wait(100ms);
    EXPECT_EQ(ask(*director, WatchTournament{event}), "ok");
    return director->last<TournamentNews>();
  }

  /// Makes it the game that `play`, `black` and `white` are about.
  void go_to(int board) {
    const BoardNews pairing = news().pairings.boards.at(board - 1);
    game = {pairing.game.value()};
    black = entrants.at(pairing.black);
    white = entrants.at(pairing.white);
  }

  void finish_round() {
    for (const BoardNews& board : news().pairings.boards) {
      if (!board.score) ask(*entrants.at(board.white), Resign{{board.game.value()}});
    }
  }

  std::optional<ByColor<int>> score(int board) { return news().pairings.boards.at(board - 1).score; }
  const game::GameRecord& record() const { return *store.games().find(game.game); }

  Guest* director = nullptr;
  AboutTournament event;
  std::map<PlayerId, Guest*> entrants;
};

TEST_F(Events, AMembersNameWithoutItsSignMakesNoSecondPlayer) {
  open_event(1);
  ASSERT_EQ(ask(enrol("Mia"), Enter{event}), "ok");
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"mia"}, {"p0", 1400}}}), "ok");
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"@mia"}}}), "ok");
  EXPECT_EQ(news().entrant_count, 2);
  EXPECT_EQ(news().standings.front().rating, 1400);
}

TEST_F(Events, AddingAPlayerAgainCorrectsThemOrSaysWhyNot) {
  open_event(0);
  ask(*director, AddEntrants{event, {{"Jo Anne", 1200}}});
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"Joanne"}, {"JO ANNE", 1300}}}), "ok");
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"Cy"}, {"cy"}}}), "not_allowed");
  ASSERT_EQ(news().entrant_count, 2);
  EXPECT_EQ(news().standings.front().player.name, "JO ANNE");
  EXPECT_EQ(news().standings.front().rating, 1300);
  direct(DirectorAction::start);
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"Jo Anne", 1300}}}), "ok");
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"Jo Anne", 1400}}}), "not_allowed");
}

TEST_F(Events, AListedPlayerWhoComesByTheLinkIsInOnce) {
  open_event(0);
  ask(*director, AddEntrants{event, {{"Ann Lee", 1650}, {"Bo"}}});
  Guest& ann = connect({.name = "ann lee"});
  EXPECT_EQ(ask(ann, Enter{event}), "ok");
  ASSERT_EQ(news().entrant_count, 2);
  EXPECT_EQ(news().standings.front().player.id, ann.id());
  EXPECT_EQ(news().standings.front().rating, 1650);
  EXPECT_EQ(ask(connect({.name = "Ann Lee"}), Enter{event}), "name_taken");
  EXPECT_EQ(ask(ann, Rename{"B0"}), "name_taken");
  direct(DirectorAction::start);
  direct(DirectorAction::open_entries);
  EXPECT_EQ(ask(connect({.name = "Bo"}), Enter{event}), "name_taken");
}

TEST_F(Events, AMemberIsInvitedAndPlaysOnlyAfterAccepting) {
  start_event(2, {{.rated = true}});
  const Guest& mia = enrol("Mia");
  const Guest& ned = enrol("Ned");
  ASSERT_EQ(ask(*director, AddEntrants{event, {{"@Mia"}, {"@Ned"}, {"@Dee"}}}), "ok");
  restart();
  EXPECT_EQ(news().entrant_count, 3);
  EXPECT_EQ(news().invited.size(), 2U);
  Guest& back = reconnect(mia);
  ask(back, ListTournaments{});
  EXPECT_EQ(back.last<Tournaments>().invited.size(), 1U);
  EXPECT_TRUE(back.last<Tournaments>().own.empty());

  EXPECT_EQ(ask(reconnect(ned), Withdraw{event}), "ok");
  EXPECT_EQ(ask(reconnect(ned), Enter{event}), "not_allowed");
  EXPECT_EQ(ask(back, Enter{event}), "ok");
  ask(back, ListTournaments{});
  EXPECT_TRUE(back.last<Tournaments>().invited.empty());
  EXPECT_EQ(news().entrant_count, 4);
  EXPECT_TRUE(news().invited.empty());
}

TEST_F(Events, TheDirectorIsToldOfTooManyRounds) {
  open_event(4);
  EXPECT_EQ(news().rounds_without_repeats, 3);
  ask(connect(), Enter{event});
  EXPECT_FALSE(news().rounds_without_repeats);
  EXPECT_EQ(ask(*director, DirectTournament{event, DirectorAction::start, 3}), "ok");
  EXPECT_EQ(news().settings.rounds, 3);
}

TEST_F(Events, ADirectorCannotGetOutOfARatedLoss) {
  open_event(3, {{.rated = true}});
  ask(*director, Enter{event});
  entrants[director->id()] = director;
  direct(DirectorAction::start);
  const int own = news().pairings.boards[0].is_live_for(director->id()) ? 1 : 2;
  go_to(own);
  play("f5d6");
  EXPECT_EQ(ask(*director, SetResult{event, 1, own, {32, 32}}), "forbidden");
  EXPECT_EQ(ask(*director, RestartBoard{event, 1, own}), "forbidden");
  EXPECT_EQ(direct(DirectorAction::finish), "ok");
  wait(1s);
  EXPECT_EQ(score(3 - own), (ByColor<int>{0, 0}));
  EXPECT_EQ(record().status, Status::playing);
  ask(*director, Resign{game});
  EXPECT_EQ(director->last<AccountNews>().player.member.value().rating, 1338);
  EXPECT_EQ(news().standings.front().points, 1);
}

TEST_F(Events, AGameAgainstOnesOwnBotIsUnratedAndStillNotForTheDirectorToDecide) {
  open_event(0, {{.rated = true}, "", {}, {}, {}, {}, /*bots=*/true});
  ask(*director, CreateBot{"Deebot"});
  ask(*director, AddEntrants{event, {{"@Dee"}, {"@Deebot"}}});
  direct(DirectorAction::start);
  EXPECT_FALSE(store.games().find(news().pairings.boards.at(0).game.value())->terms.is_rated);
  EXPECT_EQ(ask(*director, SetResult{event, 1, 1, {64, 0}}), "forbidden");
  EXPECT_EQ(ask(appoint("Root"), SetResult{event, 1, 1, {64, 0}}), "ok");
}

TEST_F(Events, WhoeverMissesTwoRoundsRunningIsWithdrawn) {
  start_event(2, {.rounds = 9, .grace = 1s, .rest = 0s});
  Guest& present = *entrants.begin()->second;
  for (int round = 1; round <= 2; ++round) {
    go_to(1);
    ask(present, Join{game});
    if (black == &present) play("f5");
    wait(1100ms);
  }
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(news().round, 2);
  EXPECT_TRUE(news().pairings.boards.at(0).is_forfeit);
  EXPECT_FALSE(news().standings.front().has_withdrawn);
  EXPECT_TRUE(news().standings.back().has_withdrawn);
}

TEST_F(Events, ADesertedEventEnds) {
  start_event(9, {.system = System::double_round_robin, .grace = 1s, .rest = 0s});
  wait(10s);
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(news().round, 2);
  EXPECT_EQ(news().standings.front().points, 0);
}

TEST_F(Events, ADeletedOrBannedPlayerIsWithdrawnAndForfeits) {
  start_event(4, {{.rated = true}});
  go_to(1);
  ask(*black, DeleteAccount{password});
  go_to(2);
  ask(appoint("Root"), Moderate{.player = white->id(), .banned = true});
  std::erase_if(entrants, [](const auto& entry) { return entry.second->is_expelled; });
  restart();
  EXPECT_EQ(score(1), (ByColor<int>{0, 64}));
  EXPECT_EQ(score(2), (ByColor<int>{64, 0}));
  wait(20s);
  EXPECT_EQ(news().round, 2);
  EXPECT_EQ(news().pairings.boards.size(), 1U);
}

TEST_F(Events, OnlyAnEventThatCanRunWithoutItsDirectorOutlastsThem) {
  start_event(2);
  direct(DirectorAction::pause);
  ask(*director, CreateTournament{.name = "Next week", .over_the_board = true});
  const AboutTournament later{director->last<TournamentNews>().tournament};
  ask(*director, DeleteAccount{password});
  director = &connect();
  EXPECT_FALSE(news().is_paused);
  EXPECT_EQ(news().status, Status::playing);
  event = later;
  EXPECT_EQ(news().status, Status::aborted);
}

TEST_F(Events, RoundsFollowEachOtherByThemselves) {
  start_event(5, {.rounds = 2});
  Guest& fan = connect();
  ask(fan, WatchTournament{event});
  go_to(1);
  EXPECT_EQ(black->last<GameStarted>().game, game.game);
  EXPECT_EQ(white->last<GameStarted>().tournament, event.tournament);
  finish_round();
  wait(14s);
  EXPECT_EQ(fan.last<TournamentNews>().round, 1);
  wait(2s);
  EXPECT_EQ(fan.last<TournamentNews>().round, 2);
  finish_round();
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(news().standings.front().points, 2);
  restart();
  EXPECT_EQ(ask(*director, AskRound{event, 1}), "ok");
  EXPECT_EQ(director->last<RoundNews>().pairings.byes.size(), 1U);
  EXPECT_EQ(ask(*director, AskRound{event, 3}), "not_allowed");
  ask(*entrants.begin()->second, ListTournaments{});
  EXPECT_EQ(entrants.begin()->second->last<Tournaments>().own.at(0).round, 2);
  EXPECT_TRUE(entrants.begin()->second->last<Tournaments>().listed.empty());
}

TEST_F(Events, NobodyCanStallARound) {
  start_event(8, {.chat = false});
  go_to(1);
  ask(*white, Join{game});
  EXPECT_EQ(ask(*white, Abort{game}), "not_allowed");
  EXPECT_EQ(ask(*white, Say{game, "psst"}), "not_allowed");
  ask(*white, Leave{game});
  go_to(2);
  play("f5");
  EXPECT_EQ(ask(*black, Offer{about(OfferKind::takeback)}), "not_allowed");
  go_to(4);
  play("f5d6");
  wait(175s);
  EXPECT_FALSE(score(1));
  wait(6s);
  EXPECT_EQ(score(1), (ByColor<int>{0, 64}));
  EXPECT_EQ(score(2), (ByColor<int>{64, 0}));
  EXPECT_EQ(score(3), (ByColor<int>{0, 0}));
  EXPECT_FALSE(score(4));
  wait(140s);
  EXPECT_EQ(news().round, 2);
  EXPECT_EQ(ask(*black, Offer{about(OfferKind::rematch)}), "not_allowed");
}

TEST_F(Events, TheDirectorRestartsAdjudicatesAndCorrectsWithoutChangingRatings) {
  start_event(4, {{.rated = true}});
  go_to(1);
  play("f5d6");
  const AboutGame first_try = game;
  ask(*director, RestartBoard{event, 1, 1});
  go_to(1);
  EXPECT_EQ(store.games().find(first_try.game)->status, Status::aborted);
  EXPECT_EQ(black->last<GameStarted>().game, game.game);
  EXPECT_EQ(ask(*director, SetResult{event, 1, 1, {40, 20}}), "bad_message");
  EXPECT_EQ(ask(*director, SetResult{event, 1, 3, {40, 24}}), "not_allowed");
  ask(*director, SetResult{event, 1, 1, {40, 24}});
  EXPECT_EQ(record().result, (Result{Color::black, Reason::adjudication, {40, 24}}));
  EXPECT_TRUE(black->all<AccountNews>().empty());

  go_to(2);
  finish_round();
  wait(20s);
  ask(*director, SetResult{event, 1, 2, {0, 64}});
  EXPECT_EQ(news().standings.front().player.id, white->id());
  EXPECT_EQ(reconnect(*white).last<Welcome>().player.member.value().rating, 1338);
  EXPECT_EQ(ask(*director, RestartBoard{event, 1, 1}), "not_allowed");
  go_to(1);
  direct(DirectorAction::finish);
  wait(100ms);
  EXPECT_EQ(record().status, Status::aborted);
}

TEST_F(Events, ABoardThatIsPlayedAgainIsNotRatedAgain) {
  start_event(2, {{.rated = true}});
  finish_round();
  ask(*director, RestartBoard{event, 1, 1});
  go_to(1);
  EXPECT_FALSE(record().terms.is_rated);
  ask(*white, Withdraw{event});
  EXPECT_EQ(ask(*director, RestartBoard{event, 1, 1}), "not_allowed");
  for (const bool reinstates : {false, true}) {
    ask(*director, AddEntrants{event, {{"@P0"}, {"@P1"}}, reinstates});
    EXPECT_EQ(news().invited.size(), reinstates ? 1U : 0U);
  }
  EXPECT_EQ(ask(*white, Enter{event}), "ok");
  EXPECT_EQ(std::ranges::count(news().standings, true, &Placing::has_withdrawn), 0);
}

TEST_F(Events, OnlyTheDirectorOrAnAdministratorDirects) {
  start_event(2);
  const PlayerId other = entrants.rbegin()->first;
  const std::vector<Request> requests{AddEntrants{event, {{"Ann"}}}, RestartBoard{event, 1, 1},
                                      SetResult{event, 1, 1, {64, 0}}, Withdraw{event, other},
                                      DirectTournament{event, DirectorAction::pause}};
  Guest& member = enrol("Eve");
  Guest& admin = appoint("Root");
  for (const Request& request : requests) {
    EXPECT_EQ(ask(*entrants.begin()->second, request), "forbidden");
    EXPECT_EQ(ask(member, request), "forbidden");
    EXPECT_EQ(ask(admin, request), "ok");
  }
}

TEST_F(Events, WhoMayEnter) {
  config.limits.tournaments_per_member = 1;
  open_event(1, {{.rated = true}});
  EXPECT_EQ(ask(*director, CreateTournament{.name = "Another", .over_the_board = true}), "not_allowed");
  EXPECT_EQ(direct(DirectorAction::start), "not_allowed");
  EXPECT_EQ(ask(connect(), Enter{event}), "members_only");
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"@Dee"}, {"Ann"}}}), "members_only");
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"@Nobody"}}}), "no_such_player");
  ask(*director, CreateBot{"Bot"});
  EXPECT_EQ(ask(connect({.token = director->last<BotToken>().token}), Enter{event}), "forbidden");
  EXPECT_EQ(ask(connect(), Enter{{TournamentCode(404)}}), "no_such_tournament");
  EXPECT_EQ(news().entrant_count, 1);
}

TEST_F(Events, LatecomersAndLeaversCountFromTheNextRound) {
  start_event(4);
  Guest& late = connect({.name = "Late"});
  EXPECT_EQ(ask(late, Enter{event}), "not_allowed");
  direct(DirectorAction::open_entries);
  EXPECT_EQ(ask(late, Enter{event}), "ok");
  Guest& leaver = *entrants.begin()->second;
  ask(leaver, Withdraw{event});
  direct(DirectorAction::pause);
  finish_round();
  wait(1min);
  restart();
  EXPECT_EQ(news().round, 1);
  direct(DirectorAction::resume);
  const Pairings pairings = news().pairings;
  const auto plays = [&](PlayerId id) {
    return std::ranges::any_of(pairings.boards,
                               [&](const BoardNews& board) { return board.is_live_for(id); });
  };
  EXPECT_TRUE(plays(late.id()));
  EXPECT_FALSE(plays(leaver.id()));
}

TEST_F(Events, AClubNightRunsOnResultsFromRealBoards) {
  open_event(1, {.system = System::round_robin, .rest = 0s});
  const AddEntrants roster{event, {{"Ann", 1200}, {"Bo", 1900}}};
  ask(*director, roster);
  ask(*director, roster);
  direct(DirectorAction::start);
  EXPECT_EQ(news().settings.rounds, 3);
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"Cy"}}}), "ok");
  EXPECT_EQ(ask(*director, AddEntrants{event, {{"Di"}}}), "not_allowed");
  for (int round = 1; round <= 3; ++round) {
    restart();
    for (const BoardNews& board : news().pairings.boards) {
      EXPECT_FALSE(board.game);
      EXPECT_EQ(ask(*director, SetResult{event, round, board.board, {32, 32}}), "ok");
    }
  }
  EXPECT_EQ(news().status, Status::finished);
  EXPECT_EQ(news().standings.front().player.name, "Bo");
  EXPECT_EQ(news().standings.front().points, 2);
}

TEST_F(Events, AResultThatACrashKeptFromItIsFoundByItself) {
  start_event(2, {.rounds = 2, .rest = 0s});
  go_to(1);
  ask(*white, Resign{game});
  restart();
  EXPECT_EQ(entrants.begin()->second->last<GameStarted>().tournament, event.tournament);
  EXPECT_EQ(news().round, 2);
}

TEST_F(Events, ARoundIsPairedOnceWhateverBecameOfItsCommit) {
  start_event(4, {.rounds = 3});
  int round = 1;
  for (const auto fate : {FakeStore::Fate::lost, FakeStore::Fate::stored_but_reported_failed}) {
    finish_round();
    wait(1s);
    disk = Disk::full;
    fate_when_full = fate;
    wait(20s);
    disk = Disk::fine;
    wait(3s);
    EXPECT_EQ(news().round, ++round);
    EXPECT_EQ(store.games().all_games().size(), 2 * round);
    EXPECT_EQ(std::ssize(entrants.begin()->second->all<GameStarted>()), round);
  }
}

TEST_F(Events, ARulingOnABoardThatHasChangedIsRefused) {
  start_event(4);
  go_to(1);
  const SeenBoard seen{game.game};
  const ByColor<int> first{40, 24};
  EXPECT_EQ(ask(*director, SetResult{event, 1, 1, first, seen}), "ok");
  EXPECT_EQ(ask(*director, SetResult{event, 1, 1, {0, 64}, seen}), "not_allowed");
  EXPECT_EQ(ask(*director, RestartBoard{event, 1, 1, seen}), "not_allowed");
  EXPECT_EQ(score(1), first);

  go_to(2);
  const RestartBoard restart{event, 1, 2, SeenBoard{game.game}};
  EXPECT_EQ(ask(*director, restart), "ok");
  wait(100ms);
  EXPECT_EQ(ask(*director, restart), "not_allowed");
}

TEST_F(Events, AGuestWhoLogsInBringsTheirPlaceAndTheirBoard) {
  start_event(4);
  go_to(1);
  play("f5d6");
  Guest& member = enrol("Mia");
  send(member, AdoptGuest{black->last<Welcome>().token});
  wait(2s);
  EXPECT_EQ(news().pairings.boards.at(0).black, member.id());
  EXPECT_EQ(news().entrant_count, 4);
  entrants.erase(black->id());
  entrants[member.id()] = &member;
  restart();
  go_to(1);
  ask(*black, Join{game});
  EXPECT_EQ(move(*black, "c3"), "ok");
  finish_round();
  EXPECT_EQ(score(1), (ByColor<int>{64, 0}));
}

TEST_F(Events, WhoeverIsInTwiceLosesNoGameByLoggingIn) {
  open_event(3);
  Guest& member = enrol("Mia");
  ask(member, Enter{event});
  direct(DirectorAction::start);
  wait(100ms);
  for (const auto& [id, guest] : entrants)
    EXPECT_EQ(ask(member, AdoptGuest{guest->last<Welcome>().token}), "not_allowed");
}

TEST_F(Events, WhoeverIsInTwiceKeepsTheMembersPlace) {
  open_event(2);
  Guest& member = enrol("Mia");
  ask(member, Enter{event});
  send(member, AdoptGuest{entrants.begin()->second->last<Welcome>().token});
  wait(2s);
  EXPECT_EQ(news().entrant_count, 2);
  const auto rows = news().standings;
  EXPECT_EQ(std::ranges::count_if(rows, [&](const auto& row) { return row.player.id == member.id(); }), 1);
}

}  // namespace
}  // namespace othello::testing
