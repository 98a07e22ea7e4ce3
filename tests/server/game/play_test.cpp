#include <gmock/gmock.h>

#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using Play = World;

TEST_F(Play, TheSecondSeatStartsTheGame) {
  Guest& host = connect();
  ask(host, Create{.color = ColorChoice::white});
  EXPECT_EQ(host.news(), "joined room state");
  EXPECT_EQ(host.state().status, Status::waiting);
  EXPECT_TRUE(!host.state().turn && host.state().legal.empty());
  game = {host.state().game};

  EXPECT_EQ(ask(reconnect(host), Join{game}), "ok");
  EXPECT_EQ(host.news(), "") << "nobody holds both seats";

  Guest& guest = connect();
  ask(guest, Join{game});
  EXPECT_EQ(guest.news(), "joined room state");
  EXPECT_EQ(guest.last<Joined>().color, Color::black);
  EXPECT_EQ(host.news(), "room state");
  EXPECT_EQ(host.state().turn, Color::white);
  EXPECT_EQ(host.state().version, 2);
  EXPECT_EQ(ask(connect(), Join{game}), "game_full");
}

TEST_F(Play, AMoveIsCheckedInTheProtocolsOrder) {
  Guest& host = connect();
  Guest& stranger = connect();
  ask(host, Create{.color = ColorChoice::black});
  game = {host.state().game};
  const Move wrong_in_every_way{game, square("a1"), 99};
  EXPECT_EQ(ask(stranger, wrong_in_every_way), "not_a_player");
  EXPECT_EQ(ask(host, wrong_in_every_way), "game_not_started");

  Guest& guest = connect();
  ask(guest, Join{game});
  const int commits = store.commits();
  EXPECT_EQ(ask(host, wrong_in_every_way), "stale_move");
  EXPECT_EQ(ask(host, Move{game, square("a1"), 2}), "not_your_turn");
  EXPECT_EQ(move(guest, "a1"), "illegal_move");
  EXPECT_EQ(guest.last<Error>().message, "a1 flips no disc");
  EXPECT_THAT(write(guest.last<Error>()),
              ::testing::HasSubstr(R"("reason":"flips_nothing","args":{"square":"a1"})"));
  EXPECT_EQ(move(guest, "d4"), "illegal_move");
  EXPECT_EQ(guest.last<Error>().message, "d4 is taken");
  EXPECT_EQ(store.commits(), commits);

  ask(host, Resign{game});
  EXPECT_EQ(ask(host, wrong_in_every_way), "game_over");
  EXPECT_EQ(ask(stranger, wrong_in_every_way), "not_a_player");
}

TEST_F(Play, AMoveOutOfTurnShowsOnNoScreen) {
  start_game();
  play("f5");
  white->news();
  EXPECT_EQ(move(*black, "d6"), "not_your_turn");
  EXPECT_EQ(white->news(), "");
  EXPECT_EQ(black->state().discs, (ByColor<int>{4, 1}));
}

TEST_F(Play, PassesAndTheEndComeByThemselves) {
  start_game();
  play(until_a_pass);
  EXPECT_EQ(black->state().passed, Color::black);
  EXPECT_EQ(black->state().turn, Color::white);

  start_game();
  play(wipe_out);
  EXPECT_EQ(white->state().result, (Result{Color::black, Reason::wipeout, {64, 0}}));
  EXPECT_EQ(white->state().discs, (ByColor<int>{13, 0}));
  EXPECT_TRUE(!white->state().passed && !white->state().turn);
}

TEST_F(Play, EachGameHasItsOwnFirstColour) {
  config.site.first = Color::black;
  Guest& host = connect();
  ask(host, Create{.wanted = {.first = Color::white}});
  EXPECT_EQ(host.room().settings.first, Color::white);
  ask(host, Create{});
  EXPECT_EQ(host.room().settings.first, Color::black);
}

TEST_F(Play, ASetUpGameMayBeginWithAPass) {
  Guest& host = connect();
  const auto position = Position::parse("OX" + std::string(62, '-') + " X");
  ask(host, Create{.position = position});
  EXPECT_FALSE(host.state().passed);
  ask(connect(), Join{{host.state().game}});
  EXPECT_EQ(host.state().passed, Color::black);
  EXPECT_EQ(names(host.state().legal), "c1");
  EXPECT_EQ(host.room().settings.position, position);
}

TEST_F(Play, AbortWorksUntilBothHaveMoved) {
  start_game();
  play("f5");
  EXPECT_EQ(ask(connect(), Abort{game}), "not_a_player");
  EXPECT_EQ(ask(*black, Abort{game}), "ok");
  EXPECT_EQ(white->state().status, Status::aborted);
  EXPECT_FALSE(white->state().result);

  start_game();
  play("f5d6");
  EXPECT_EQ(ask(*black, Abort{game}), "not_allowed");
  EXPECT_EQ(ask(*black, Resign{game}), "ok");
  EXPECT_EQ(white->state().result, (Result{Color::white, Reason::resignation, {0, 64}}));
}

TEST_F(Play, AnAbortedInviteCannotBeJoined) {
  Guest& host = connect();
  ask(host, Create{});
  game = {host.state().game};
  EXPECT_EQ(ask(host, Abort{game}), "ok");
  EXPECT_EQ(ask(connect(), Join{game}), "game_over");
  EXPECT_EQ(ask(host, Offer{about(OfferKind::rematch)}), "not_allowed");
}

TEST_F(Play, IdleGamesExpireOnlyWhenNobodyIsThere) {
  const auto status_after = [&](std::chrono::days days, GameCode code) {
    jump(days);
    wait(61s);
    return store.games().find(code)->status;
  };
  start_game();
  Guest& host = connect();
  ask(host, Create{});
  const GameCode invite = host.state().game;
  disconnect(host);
  disconnect(*black);

  EXPECT_EQ(status_after(std::chrono::days(6), invite), Status::waiting);
  EXPECT_EQ(status_after(std::chrono::days(1), invite), Status::aborted);
  EXPECT_EQ(status_after(std::chrono::days(30), game.game), Status::playing);
  disconnect(*white);
  EXPECT_EQ(status_after(std::chrono::days(0), game.game), Status::aborted);
  EXPECT_EQ(server().games_in_memory(), 0U);
}

TEST_F(Play, PlayersAndSpectatorsChatApartUntilTheEnd) {
  start_game();
  Guest& fan = connect();
  EXPECT_EQ(ask(fan, Say{game, "hi"}), "not_allowed");
  ask(fan, Watch{game});
  Guest& peeking_player = reconnect(*black);
  ask(peeking_player, Watch{game});

  ask(fan, Say{game, "play f5"});
  ask(*white, Say{game, "good luck"});
  for (const Guest* player : {black, white, &peeking_player}) {
    ASSERT_EQ(player->all<Chat>().size(), 1U);
    EXPECT_EQ(player->last<Chat>().line.text, "good luck");
  }
  ASSERT_EQ(fan.all<Chat>().size(), 1U);
  EXPECT_EQ(fan.last<Chat>().line.channel, Channel::spectators);

  Guest& reloaded = reconnect(*black);
  ask(reloaded, Join{game});
  ASSERT_EQ(reloaded.last<ChatHistory>().lines.size(), 1U);
  EXPECT_EQ(reloaded.last<ChatHistory>().lines[0].from.name, "Wanda");

  ask(*black, Resign{game});
  ask(fan, Say{game, "well played"});
  EXPECT_EQ(black->last<Chat>().line.channel, Channel::all);
}

}  // namespace
}  // namespace othello::testing
