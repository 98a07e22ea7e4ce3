// No client can crowd out another.

#include <chrono>
#include <cstdint>
#include <functional>
#include <vector>

#include "tests/engine/search/positions.hpp"
#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

class Neighbours : public World {
 protected:
  /// Sends them all before the store answers any, and returns how many are taken.
  int taken_of(int count, Guest& guest, const std::function<Request(int)>& request) {
    const std::size_t refused = guest.all<Error>().size();
    for (int number = 0; number < count; ++number) send(guest, request(number));
    settle();
    return count - static_cast<int>(guest.all<Error>().size() - refused);
  }

  static AskReview review_of(std::uint64_t seed) {
    search::Dice dice(seed);
    const Game whole = random_game(dice, 0);
    return {.moves = whole.transcript().substr(112), .position = whole.at_ply(56).position()};
  }

  static CreateTournament cup() {
    CreateTournament request;
    request.name = "Cup";
    request.clock = TimeControl{5min};
    return request;
  }

  /// Long enough for the date to be believed, and for a sweep to come round.
  void let_pass(std::chrono::days days) {
    jump(days);
    wait(1s);
    jump(2h);
    wait(1s);
  }
};

TEST_F(Neighbours, SigningInAndLoadingAGameNeverWaitBehindLists) {
  start_game();
  disconnect(*black);
  disconnect(*white);
  Guest& pest = connect();
  is_browsing_stuck = true;
  for (int count = 0; count < 900; ++count) send(pest, ListTournaments{});
  Guest& back = reconnect(*black);
  EXPECT_EQ(ask(back, Join{game}), "ok");
  EXPECT_EQ(move(back, "f5"), "ok");
}

TEST_F(Neighbours, AListWaitsForOneTurnOfAFloodAndNotForAllOfIt) {
  Guest& pest = connect();
  Guest& second = reconnect(pest);
  Guest& honest = connect();
  for (int count = 0; count < 400; ++count) send(count % 2 == 0 ? pest : second, ListTournaments{});
  send(honest, ListGames{});
  int reads = 0;
  for (; honest.all<Games>().empty(); ++reads) store.finish_read(ports::Lane::browse);
  // Two were under way already.
  EXPECT_EQ(reads, 4);
}

TEST_F(Neighbours, WhatAClosedConnectionAskedForIsNotRead) {
  Guest& pest = connect();
  const int before = store.reads();
  for (int count = 0; count < 900; ++count) send(pest, ListTournaments{});
  disconnect(pest);
  EXPECT_EQ(store.reads() - before, 2);
}

TEST_F(Neighbours, AMoveWaitsNeitherForTheCrowdsChatNorForAFloodOfChanges) {
  start_game();
  Guest& fan = enrol("Fan");
  ask(fan, Watch{game});
  for (int count = 0; count < 20; ++count) send(fan, Say{game, "hi"});
  for (int count = 0; count < 900; ++count) send(fan, DeleteBot{PlayerId(404)});
  send(*black, Move{game, square("f5")});
  int writes = 0;
  for (; white->state().ply == 0; ++writes) store.finish_write(FakeStore::Fate::stored);
  // One line of chat and 32 changes were under way already.
  EXPECT_EQ(writes, 34);
}

TEST_F(Neighbours, ReconnectingResetsNoRate) {
  start_game();
  EXPECT_EQ(taken_of(40, *black, [&](int) { return Say{game, "hi"}; }), 30);
  EXPECT_LT(taken_of(1000, *white, [](int) { return Ping{}; }), 1000);
  disconnect(*black);
  disconnect(*white);
  EXPECT_EQ(ask(reconnect(*black), Rename{"Again"}), "rate_limited");
  EXPECT_EQ(ask(open(), Hello{.name = "Again", .token = black->last<Welcome>().token}), "rate_limited");
  EXPECT_EQ(ask(reconnect(*white), Ping{}), "rate_limited");
}

TEST_F(Neighbours, AnAddressThatHasUsedUpItsRateCanStillPlay) {
  config.limits.requests_per_second = 1;
  start_game();
  for (int pest = 0; pest < 12; ++pest) taken_of(9, connect(), [](int) { return ListGames{}; });
  EXPECT_EQ(ask(*black, ListGames{}), "rate_limited");
  EXPECT_EQ(move(reconnect(*black), "f5"), "ok");
  Guest& stranger = open("elsewhere");
  ask(stranger, Hello{});
  EXPECT_EQ(ask(stranger, ListGames{}), "ok");
}

TEST_F(Neighbours, ReviewPlacesBelongToThePlayerAndTheAddress) {
  config.limits.reviews = 12;
  const Guest& pest = connect();
  int taken = 0;
  for (int seed = 1; seed <= 10; ++seed)
    taken += taken_of(1, reconnect(pest), [=](int) { return review_of(seed); });
  EXPECT_EQ(taken, 4);
  EXPECT_EQ(taken_of(4, connect(), [](int number) { return review_of(20 + number); }), 2);
  Guest& stranger = open("elsewhere");
  ask(stranger, Hello{});
  EXPECT_EQ(taken_of(4, stranger, [](int number) { return review_of(30 + number); }), 4);
}

TEST_F(Neighbours, RequestsThatComeAtOnceDoNotPassACount) {
  config.limits.games_per_player = 5;
  config.limits.followed_games = 7;
  config.limits.tournaments_per_member = 3;
  std::vector<GameCode> codes;
  for (int count = 0; count < 10; ++count) {
    Guest& host = connect();
    ask(host, Create{});
    codes.push_back(host.state().game);
    disconnect(host);
  }
  EXPECT_EQ(taken_of(10, enrol("Dee"), [](int) { return cup(); }), 3);
  EXPECT_EQ(taken_of(10, connect(), [](int) { return Create{}; }), 5);
  EXPECT_EQ(taken_of(10, connect(), [&](int number) { return Watch{{codes[number]}}; }), 7);
  EXPECT_EQ(taken_of(10, connect(), [&](int number) { return Join{{codes[number]}}; }), 5);
}

TEST_F(Neighbours, GamesCannotBeMadeAndDroppedWithoutEnd) {
  config.limits.unplayed_games_per_hour = 3;
  Guest& host = connect();
  for (int count = 0; count < 3; ++count) {
    ASSERT_EQ(ask(host, Create{}), "ok");
    ASSERT_EQ(ask(host, Abort{{host.state().game}}), "ok");
  }
  EXPECT_EQ(ask(reconnect(host), Create{}), "rate_limited");
  EXPECT_EQ(ask(connect(), Create{}), "ok");
  jump(20min);
  EXPECT_EQ(ask(host, Create{}), "ok");
}

TEST_F(Neighbours, AGameThatNobodyPlayedIsDeletedAfterAWeek) {
  start_game();
  const GameCode dropped = game.game;
  ask(*black, Abort{game});
  start_game();
  play("f5d6");
  ask(*black, Resign{game});
  let_pass(std::chrono::days(6));
  EXPECT_NE(store.games().find(dropped), nullptr);
  let_pass(std::chrono::days(1));
  EXPECT_EQ(store.games().find(dropped), nullptr);
  EXPECT_NE(store.games().find(game.game), nullptr);
}

TEST_F(Neighbours, AReviewIsKeptForAsLongAsItIsOpened) {
  Guest& reader = connect();
  for (const int seed : {1, 2}) ask(reader, review_of(seed));
  think();
  let_pass(std::chrono::days(100));
  EXPECT_EQ(ask(reader, review_of(1)), "ok");
  let_pass(std::chrono::days(100));
  EXPECT_EQ(ask(reader, review_of(1)), "ok");
  EXPECT_EQ(ask(reader, review_of(2)), "") << "it is worked out again";
}

TEST_F(Neighbours, RightPasswordsThatComeAtOnceAreNotCalledWrong) {
  enrol("Dee");
  const Hello login{.name = "Dee", .password = password};
  for (int count = 0; count < 10; ++count) send(open(), login);
  Guest& last = open();
  EXPECT_EQ(ask(last, login), "rate_limited");
  EXPECT_EQ(last.last<Error>().reason, "passwords_busy");
  EXPECT_EQ(ask(last, login), "ok");
}

TEST_F(Neighbours, LoginsDelayNoPairing) {
  Guest& director = enrol("Dee");
  ask(director, cup());
  const AboutTournament event{director.last<TournamentNews>().tournament};
  for (int count = 0; count < 2; ++count) ask(connect(), Enter{event});
  is_hashing_stuck = true;
  for (int count = 0; count < 5; ++count)
    ASSERT_EQ(ask(open(), Hello{.name = "Dee", .password = password}), "");
  ask(director, DirectTournament{event, DirectorAction::start});
  ask(director, WatchTournament{event});
  EXPECT_EQ(director.last<TournamentNews>().pairings.boards.size(), 1U);
}

TEST_F(Neighbours, OneAddressCannotFillATournamentsQueue) {
  config.limits.queued_requests = 16;
  Guest& director = enrol("Dee");
  ask(director, cup());
  const AboutTournament event{director.last<TournamentNews>().tournament};
  Guest& pest = connect();
  Guest& stranger = open("elsewhere");
  ask(stranger, Hello{});
  for (int count = 0; count < 20; ++count) send(pest, WatchTournament{event});
  EXPECT_EQ(ask(stranger, Enter{event}), "ok");
  EXPECT_EQ(pest.last<Error>().reason, "tournament_busy");
}

}  // namespace

}  // namespace othello::testing
