#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using Players = World;

TEST_F(Players, HelloComesFirstAndOnce) {
  Guest& guest = open();
  EXPECT_EQ(ask(guest, Create{}), "hello_required");
  EXPECT_EQ(ask(guest, Hello{.protocol = 2}), "unsupported_protocol");
  EXPECT_EQ(ask(guest, Hello{.token = "g1.AAAA"}), "bad_token");
  EXPECT_EQ(ask(guest, Hello{}), "ok");
  EXPECT_EQ(ask(guest, Hello{}), "bad_message");
}

TEST_F(Players, ABareHelloWritesNothingYetItsTokenSurvivesARestart) {
  const Guest& before = connect({.name = "Zoë"});
  start();
  EXPECT_EQ(reconnect(before).last<Welcome>().player, before.last<Welcome>().player);
  EXPECT_EQ(connect({.name = "Zoë", .token = before.last<Welcome>().token}).last<Welcome>().player.name,
            "Zoë");
  EXPECT_EQ(store.commits(), 0);
}

TEST_F(Players, ATokenIsRefusedIfAnyLetterOrTheKeyDiffers) {
  config.limits.lift_rates();
  const std::string token = connect({.name = "Ann"}).last<Welcome>().token;
  Guest& forger = open();
  for (std::size_t index = 0; index < token.size(); ++index) {
    std::string forged = token;
    forged[index] = forged[index] == 'A' ? 'B' : 'A';
    EXPECT_EQ(ask(forger, Hello{.token = forged}), "bad_token") << index;
    EXPECT_EQ(ask(forger, Hello{.token = token.substr(0, index)}), "bad_token") << index;
  }
  config.key[0] = 1;
  start();
  EXPECT_EQ(ask(open(), Hello{.token = token}), "bad_token");
}

TEST_F(Players, RequestsSentBehindAHelloWaitForIt) {
  config.limits.queued_requests = 2;
  start_game();
  Guest& back = open();
  for (const Request& request : {Request{Hello{.token = black->last<Welcome>().token}}, Request{Join{game}},
                                 Request{Resign{game}}, Request{Ping{}}}) {
    server().receive(back.session, write(ClientMessage{request}));
  }
  EXPECT_EQ(back.news(), "error");
  settle();
  EXPECT_EQ(back.news(), "welcome joined room state state");
}

TEST_F(Players, ANewNameIsShownEverywhereAndKept) {
  start_game();
  const std::string token = black->last<Welcome>().token;
  Guest& other_tab = connect({.name = "Bo", .token = token});
  EXPECT_EQ(white->room().players.black.value().name, "Bo");
  EXPECT_EQ(ask(other_tab, Rename{"Bob"}), "ok");
  EXPECT_EQ(black->last<Renamed>().player.name, "Bob");
  start();
  EXPECT_EQ(connect({.token = token}).last<Welcome>().player.name, "Bob");
}

TEST_F(Players, AreConnectedWhileAnyOfTheirConnectionsFollows) {
  start_game();
  Guest& second = reconnect(*black);
  ask(second, Join{game});
  disconnect(*black);
  EXPECT_TRUE(white->room().players.black.value().connected);
  ask(second, Leave{game});
  EXPECT_FALSE(white->room().players.black.value().connected);
  EXPECT_EQ(white->room().spectators, 0);
}

TEST_F(Players, ASpectatorWhoTakesTheSeatIsNoLongerCounted) {
  Guest& host = connect();
  ask(host, Create{});
  game = {host.state().game};
  Guest& visitor = connect();
  ask(visitor, Watch{game});
  EXPECT_EQ(host.room().spectators, 1);
  ask(reconnect(visitor), Join{game});
  EXPECT_EQ(host.room().spectators, 0);
}

TEST_F(Players, ACrowdIsCountedAtIntervals) {
  start_game();
  for (int count = 0; count < 200; ++count) ask(connect(), Watch{game});
  wait(1s);
  EXPECT_EQ(white->room().spectators, 200);
  EXPECT_LT(white->all<Room>().size(), 20U);
}

TEST_F(Players, ATransferCodeWorksOnceAndNotForLong) {
  start_game();
  const auto new_code = [&] {
    ask(*black, Transfer{});
    return black->last<TransferCode>().code;
  };
  const std::string replaced = new_code();
  const std::string code = new_code();
  EXPECT_EQ(ask(open(), Hello{.transfer = replaced}), "bad_token");
  const Guest& phone = connect({.transfer = code.substr(0, 4) + " " + code.substr(5)});
  EXPECT_EQ(reconnect(phone).last<Welcome>().games, std::vector{game.game});
  EXPECT_EQ(ask(open(), Hello{.transfer = code}), "bad_token");

  EXPECT_TRUE(black->last<TransferEnded>().is_used);

  const std::string cancelled = new_code();
  EXPECT_EQ(ask(*black, Transfer{.cancel = true}), "ok");
  EXPECT_EQ(ask(open(), Hello{.transfer = cancelled}), "bad_token");

  const std::string late = new_code();
  jump(10min);
  EXPECT_EQ(ask(open(), Hello{.transfer = late}), "bad_token");
}

TEST_F(Players, TheirGamesAreListedInPagesNewestFirst) {
  Guest& host = connect();
  Guest& guest = connect();
  std::vector<GameCode> newest_first;
  for (int count = 0; count < 5; ++count) {
    ask(host, Create{});
    game = {host.state().game};
    ask(guest, Join{game});
    if (count == 4) break;
    ask(host, Resign{game});
    newest_first.insert(newest_first.begin(), game.game);
    wait(1s);
  }
  std::vector<GameCode> listed;
  ListGames request{.finished = true, .limit = 2};
  for (int page = 0; page < 2; ++page) {
    ask(guest, request);
    for (const Summary& summary : guest.last<Games>().games) listed.push_back(summary.game);
    request.before = guest.last<Games>().next;
  }
  EXPECT_EQ(listed, newest_first);
  EXPECT_FALSE(request.before);
  ask(guest, ListGames{});
  EXPECT_EQ(guest.last<Games>().games.at(0).game, game.game);
  EXPECT_EQ(ask(guest, ListGames{.before = "yesterday"}), "bad_message");
}

}  // namespace
}  // namespace othello::testing
