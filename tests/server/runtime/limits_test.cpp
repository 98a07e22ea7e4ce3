#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

class Limits : public World {
 protected:
  /// How often `request` gets `answer` in a row, up to 2000.
  int count(Guest& guest, const Request& request, const std::string& answer = "ok") {
    int answered = 0;
    while (answered < 2000 && ask(guest, request) == answer) ++answered;
    return answered;
  }
};

TEST_F(Limits, RequestsComeBackAfterTheTimeThatIsNamed) {
  Guest& guest = connect();
  EXPECT_EQ(count(guest, Ping{}), 999);
  EXPECT_EQ(guest.last<Error>().code, ErrorCode::rate_limited);
  wait(guest.last<Error>().retry_after.value());
  EXPECT_EQ(count(guest, Ping{}), 1);
}

TEST_F(Limits, LegalMovesAreFreeAndRefusedOnesAreNot) {
  config.limits.requests_per_second = 1;
  start_game();
  EXPECT_EQ(count(*black, Ping{}), 8);
  while (const auto turn = black->state().turn) {
    ASSERT_EQ(move(turn == Color::black ? *black : *white, (*black->state().legal.begin()).text()), "ok");
  }
  EXPECT_GT(black->state().ply, 40);
  EXPECT_EQ(count(*black, Move{game, square("a1")}, "game_over"), 10);
}

TEST_F(Limits, ChatIsCountedForThePlayerNotTheConnection) {
  start_game();
  EXPECT_EQ(count(*black, Say{game, "hi"}), 30);
  EXPECT_EQ(ask(reconnect(*black), Rename{"hi"}), "rate_limited");
  EXPECT_EQ(ask(*white, Say{game, "hi"}), "ok");
}

TEST_F(Limits, WrongCodesShutOutNeitherNeighboursNorOnesOwnGames) {
  start_game();
  EXPECT_EQ(count(*black, Join{{GameCode(404)}}, "no_such_game"), 30);
  EXPECT_EQ(black->last<Error>().code, ErrorCode::rate_limited);
  EXPECT_EQ(move(*black, "f5"), "ok");
  EXPECT_EQ(ask(connect(), Watch{game}), "ok");
  EXPECT_EQ(count(open(), Hello{.transfer = "AAAA-AAAA"}, "bad_token"), 30);
}

TEST_F(Limits, UnfinishedGames) {
  config.limits.games_per_player = 3;
  Guest& host = connect();
  EXPECT_EQ(count(host, Create{}), 3);
  EXPECT_EQ(count(reconnect(host), Create{}), 0);
  EXPECT_EQ(ask(host, Join{{host.state().game}}), "ok");
  ask(host, Abort{{host.state().game}});
  EXPECT_EQ(count(host, Create{}), 1);
}

TEST_F(Limits, FollowedGames) {
  config.limits.followed_games = 2;
  Guest& host = connect();
  EXPECT_EQ(count(host, Create{}), 2);
  ask(host, Leave{{host.state().game}});
  EXPECT_EQ(count(host, Create{}), 1);
}

TEST_F(Limits, NewPlayersOfOneAddress) {
  config.limits.new_players_per_hour = 2;
  const Guest& known = connect();
  connect();
  EXPECT_EQ(ask(open(), Hello{}), "rate_limited");
  EXPECT_EQ(ask(open("elsewhere"), Hello{}), "ok");
  EXPECT_EQ(ask(open(), Hello{.token = known.last<Welcome>().token}), "ok");
}

TEST_F(Limits, CanBeLifted) {
  config.limits.lift_rates();
  start_game();
  EXPECT_EQ(count(*black, Say{game, "hi"}), 2000);
  EXPECT_EQ(count(*black, Create{}), 2000);
  EXPECT_EQ(count(*black, Join{{GameCode(404)}}, "no_such_game"), 2000);
}

}  // namespace
}  // namespace othello::testing
