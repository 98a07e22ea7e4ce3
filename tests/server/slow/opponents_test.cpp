// How slow games come about: links, the lobby, seeks, challenges and tournaments.

#include <chrono>
#include <map>
#include <string>

#include <gtest/gtest.h>

#include "tests/server/slow/slow_world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using std::chrono::days;

class Opponents : public SlowWorld {
 protected:
  /// Most of it at a stroke, as if another node had served.
  void pass_days(int count) {
    store.amend(
        [=](ports::Tables& tables) { tables.site->advance_time(tables.site->time() + days(count) - 1h); });
    pass(1h);
  }

  ChallengeId challenge(Guest& from, const std::string& name, bool is_rated = false) {
    EXPECT_EQ(ask(from, Challenge{slow(days(3), is_rated), name}), "ok");
    return from.last<ChallengeNews>().challenge;
  }

  Lobby lobby() {
    Guest& visitor = connect();
    ask(visitor, WatchLobby{});
    disconnect(visitor);
    return visitor.last<Lobby>();
  }
};

TEST_F(Opponents, APublicGameIsListedForFourteenDaysWithItsMakerGone) {
  ask(*black, Create{.wanted = slow(days(3)), .is_public = true});
  game = {black->state().game};
  disconnect(*black);
  EXPECT_EQ(lobby().open.at(0).game, game.game);
  start();
  pass_days(13);
  EXPECT_EQ(lobby().open_total, 1);
  pass_days(1);
  pass(3min);
  EXPECT_EQ(stored().status, Status::aborted);
  EXPECT_EQ(lobby().open_total, 0);
}

TEST_F(Opponents, ASeekWaitsAsAPublicGameAndTheNextTakesIt) {
  for (int tap = 0; tap < 2; ++tap) EXPECT_EQ(ask(*black, Seek{slow(days(3))}), "ok");
  game = {black->state().game};
  EXPECT_EQ(lobby().open_total, 1);
  disconnect(*black);
  ask(*white, Seek{slow(days(2))});
  EXPECT_EQ(lobby().open_total, 2);
  black = &reconnect(*black);
  ask(*white, Seek{slow(days(3))});
  EXPECT_EQ(white->state().game, game.game);
  EXPECT_EQ(white->state().status, Status::playing);
  EXPECT_TRUE(black->last<GameStarted>().slow.has_value());
  EXPECT_EQ(lobby().open_total, 1);
  EXPECT_EQ(lobby().live_total, 0);
}

TEST_F(Opponents, SeeksThatComeAtOnceFindEachOther) {
  send(*black, Seek{slow(days(1))});
  send(*white, Seek{slow(days(1))});
  wait(200ms);
  EXPECT_EQ(black->state().game, white->state().game);
}

TEST_F(Opponents, ASeekPassesOverThoseWhoHideIt) {
  ask(*black, HideChat{white->id()});
  ask(*black, Seek{slow(days(1))});
  ask(*white, Seek{slow(days(1))});
  EXPECT_EQ(white->state().status, Status::waiting);
}

TEST_F(Opponents, OneMakersGamesCrowdOutNeitherTheLobbyNorASeek) {
  Guest& crowder = connect();
  ask(crowder, HideChat{white->id()});
  const auto crowd = [&] {
    for (int count = 0; count < 60; ++count) ask(crowder, Create{.wanted = slow(days(1)), .is_public = true});
    wait(2s);
  };
  crowd();
  ask(*black, Create{.wanted = slow(days(1)), .is_public = true});
  wait(2s);
  crowd();
  EXPECT_EQ(lobby().open_total, 121);
  ASSERT_EQ(lobby().open.size(), 4U);
  EXPECT_EQ(lobby().open.back().game, black->state().game);
  ask(*white, Seek{slow(days(1))});
  EXPECT_EQ(white->state().game, black->state().game);
}

TEST_F(Opponents, ABotsGamesDoNotKeepPeopleApart) {
  ask(*black, CreateBot{"Robot"});
  Guest& bot = connect({.token = black->last<BotToken>().token});
  for (int count = 0; count < 60; ++count) ask(bot, Create{.wanted = slow(days(1)), .is_public = true});
  wait(1s);
  ask(*black, Seek{slow(days(1))});
  ask(*white, Seek{slow(days(1))});
  EXPECT_EQ(black->state().game, white->state().game);
}

TEST_F(Opponents, RefusalsThatNobodyCollectsDoNotPileUp) {
  for (int count = 0; count < 25; ++count) ask(*white, DeclineChallenge{challenge(*black, "Wanda")});
  Guest& later = reconnect(*black);
  ask(later, ListChallenges{});
  EXPECT_EQ(later.all<ChallengeNews>().size(), 1U);
}

TEST_F(Opponents, AGuestsChallengesComeAlongWhenTheyLogIn) {
  Guest& guest = connect();
  const ChallengeId id = challenge(guest, "Wanda");
  const ChallengeId to_themself = challenge(guest, "Boris");
  ask(*black, AdoptGuest{guest.last<Welcome>().token});
  EXPECT_EQ(ask(*black, AcceptChallenge{to_themself}), "not_allowed");
  EXPECT_EQ(ask(*white, AcceptChallenge{id}), "ok");
  EXPECT_TRUE(black->last<GameStarted>().slow.has_value());
}

TEST_F(Opponents, AChallengeWaitsThroughARestartForAMemberWhoIsOffline) {
  disconnect(*white);
  EXPECT_EQ(ask(*black, Challenge{{}, "Wanda"}), "no_such_player");
  const ChallengeId id = challenge(*black, "wanda", /*is_rated=*/true);
  disconnect(*black);
  start();
  pass_days(13);
  white = &reconnect(*white);
  EXPECT_EQ(white->last<ChallengeNews>().from.name, "Boris");
  EXPECT_LE(white->last<ChallengeNews>().expires_in.value(), days(1) + 1min);
  send(*white, AcceptChallenge{id});
  send(*white, AcceptChallenge{id});
  settle();
  EXPECT_EQ(white->all<GameStarted>().size(), 1U);
  EXPECT_EQ(reason_of(*white), "challenge_closed");
  game = {white->last<GameStarted>().game};
  EXPECT_EQ(stored().terms, slow(days(3), true).terms(Color::white));
  EXPECT_EQ(reconnect(*black).last<Welcome>().games, std::vector{game.game});
}

TEST_F(Opponents, ItsMakerLearnsOnceThatItWasDeclinedOrHasExpired) {
  enrol("Cy");
  const ChallengeId id = challenge(*black, "Wanda");
  challenge(*black, "Cy");
  disconnect(*black);
  EXPECT_EQ(ask(connect(), DeclineChallenge{id}), "not_allowed");
  pass_days(2);
  EXPECT_EQ(ask(*white, DeclineChallenge{id}), "ok");
  pass_days(12);
  pass(2min);
  black = &reconnect(*black);
  EXPECT_TRUE(black->all<ChallengeNews>().empty());
  for (int count = 0; count < 2; ++count) ask(*black, ListChallenges{});
  const std::vector<ChallengeNews> news = black->all<ChallengeNews>();
  ASSERT_EQ(news.size(), 2U);
  EXPECT_EQ(news[0].status, ChallengeStatus::declined);
  EXPECT_EQ(news[1].status, ChallengeStatus::expired);
}

TEST_F(Opponents, ASecondChallengeReplacesTheFirstAndOnlyItsReceiverAccepts) {
  const ChallengeId first = challenge(*black, "Wanda");
  const ChallengeId second = challenge(*black, "Wanda");
  EXPECT_EQ(ask(*white, AcceptChallenge{first}), "not_allowed");
  EXPECT_EQ(ask(*black, AcceptChallenge{second}), "not_allowed");
  EXPECT_EQ(ask(*black, DeclineChallenge{second}), "ok");
  EXPECT_EQ(white->last<ChallengeNews>().status, ChallengeStatus::withdrawn);
  EXPECT_EQ(ask(*white, AcceptChallenge{second}), "not_allowed");
}

TEST_F(Opponents, ChallengesAreCountedWhenTheyComeAtOnce) {
  for (int number = 0; number < 12; ++number) enrol("M" + std::to_string(number));
  for (int number = 0; number < 12; ++number)
    send(*black, Challenge{slow(days(1)), "M" + std::to_string(number)});
  settle();
  EXPECT_EQ(black->all<ChallengeNews>().size(), 10U);
  EXPECT_EQ(reason_of(*black), "too_many_challenges");
}

TEST_F(Opponents, GuestsCannotFillTheListOfAMembersChallenges) {
  const Challenge request{slow(days(1)), "Wanda"};
  for (int count = 0; count < 20; ++count) ASSERT_EQ(ask(connect(), request), "ok");
  EXPECT_NE(ask(connect(), request), "ok");
  EXPECT_EQ(ask(*black, request), "ok");
}

TEST_F(Opponents, AChallengeEndsWithABanOrWhenItsMakerIsHidden) {
  Guest& pest = enrol("Pest");
  const ChallengeId banned = challenge(pest, "Wanda");
  const ChallengeId hidden = challenge(*black, "Wanda");
  ask(appoint("Root"), Moderate{.player = pest.id(), .banned = true});
  ask(*white, HideChat{black->id()});
  EXPECT_TRUE(reconnect(*white).all<ChallengeNews>().empty());
  for (const ChallengeId id : {banned, hidden}) EXPECT_EQ(ask(*white, AcceptChallenge{id}), "not_allowed");
  for (const char* name : {"Wanda", "Pest", "Boris"})
    EXPECT_EQ(ask(*black, Challenge{slow(days(1)), name}), "not_allowed") << name;
}

TEST_F(Opponents, ASlowGameThatStartsLeavesALiveSeekAlone) {
  const ChallengeId id = challenge(*black, "Wanda");
  ask(*black, Seek{{.clock = TimeControl{5min}}});
  ask(*white, AcceptChallenge{id});
  EXPECT_TRUE(black->last<Seeking>().terms);
}

class League : public SlowWorld {
 protected:
  static CreateTournament league(System system) {
    CreateTournament request{slow(2h), "League", system};
    request.all_at_once = system != System::swiss;
    return request;
  }

  void begin(const CreateTournament& request, int players) {
    ASSERT_EQ(ask(*black, request), "ok");
    event = {black->last<TournamentNews>().tournament};
    for (int number = 0; number < players; ++number) {
      Guest& player = connect();
      ASSERT_EQ(ask(player, Enter{event}), "ok");
      entrants[player.id()] = &player;
    }
    ask(*black, DirectTournament{event, DirectorAction::start});
    wait(200ms);
  }

  TournamentNews news() {
    wait(200ms);
    Guest& visitor = connect();
    ask(visitor, WatchTournament{event});
    disconnect(visitor);
    return visitor.last<TournamentNews>();
  }

  BoardNews board(int round) {
    wait(200ms);
    ask(*black, AskRound{event, round});
    return black->last<RoundNews>().pairings.boards.at(0);
  }

  AboutTournament event;
  std::map<PlayerId, Guest*> entrants;
};

TEST_F(League, AllAtOnceIsForSlowRoundRobinsOnly) {
  CreateTournament swiss = league(System::swiss);
  CreateTournament live = league(System::round_robin);
  CreateTournament hurried = league(System::round_robin);
  swiss.all_at_once = true;
  live.clock = TimeControl{5min};
  hurried.grace = 1min;
  for (const CreateTournament& request : {swiss, live, hurried})
    EXPECT_EQ(ask(*black, request), "bad_message");
}

TEST_F(League, EveryGameStartsTogetherAndResultsComeInAnyOrder) {
  begin(league(System::double_round_robin), 3);
  for (const auto& [id, player] : entrants) EXPECT_EQ(player->all<GameStarted>().size(), 4U);
  EXPECT_EQ(server().games_in_memory(), 0U);
  for (const auto& standing : news().standings) EXPECT_EQ(standing.points, 0);
  EXPECT_EQ(ask(*black, DirectTournament{event, DirectorAction::open_entries}), "not_allowed");
  EXPECT_EQ(ask(*white, Enter{event}), "not_allowed");

  const GameCode replaced = board(2).game.value();
  EXPECT_EQ(ask(*black, RestartBoard{event, 2, 1}), "ok");
  EXPECT_NE(board(2).game, replaced);
  for (const int round : {6, 1, 3, 2, 5, 4}) {
    EXPECT_EQ(news().status, Status::playing);
    ask(*entrants.at(board(round).white), Resign{{board(round).game.value()}});
    EXPECT_EQ(board(round).score, (ByColor<int>{64, 0})) << round;
  }
  EXPECT_EQ(news().status, Status::finished);
}

TEST_F(League, AMissedFirstMoveIsForfeitedAndTheNextRoundBeginsWithNobodyThere) {
  begin(league(System::swiss), 2);
  start();
  black = &reconnect(*black);
  pass(119min);
  EXPECT_EQ(news().round, 1);
  pass(3min);
  EXPECT_EQ(news().round, 2);
  EXPECT_EQ(board(1).score, (ByColor<int>{0, 64}));
  EXPECT_TRUE(board(1).is_forfeit);
}

TEST_F(League, AnEarlyFinishEndsTheGamesOfEveryRound) {
  begin(league(System::round_robin), 4);
  ask(*black, DirectTournament{event, DirectorAction::finish});
  wait(1s);
  EXPECT_TRUE(store.games().all_games(/*are_unfinished=*/true).empty());
}

}  // namespace
}  // namespace othello::testing
