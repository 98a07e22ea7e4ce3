// Games against the computer, and games with a balanced opening.

#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

class Computer : public World {
 protected:
  /// `black` has the first move.
  void challenge(std::optional<TimeControl> clock = std::nullopt) {
    black = &connect({.name = "Boris"});
    ASSERT_EQ(ask(*black, Create{.wanted = {.first = Color::black, .clock = clock},
                                 .color = ColorChoice::black,
                                 .computer = 3}),
              "ok");
    game = {black->state().game};
  }

  std::string move_anywhere(Guest& guest) { return ask(guest, Move{game, *guest.state().legal.begin()}); }
};

TEST_F(Computer, TakesTheOtherSeatAndPlaysToTheEnd) {
  challenge();
  EXPECT_EQ(black->news(), "joined room state");
  EXPECT_EQ(black->room().settings.computer, 3);
  EXPECT_EQ(black->room().players.black.value().name, "Boris");
  EXPECT_EQ(black->room().players.white.value().name, "Computer, level 3");
  EXPECT_TRUE(black->room().players.white.value().connected);
  EXPECT_EQ(ask(connect(), Join{game}), "game_full");
  for (; black->state().status == Status::playing; think()) ASSERT_EQ(move_anywhere(*black), "ok");
  EXPECT_TRUE(store.games().find(game.game)->game.is_over());

  EXPECT_EQ(ask(*black, Offer{about(OfferKind::rematch)}), "ok");
  EXPECT_EQ(ask(*black, Join{{black->last<GameStarted>().game}}), "ok");
  think();
  EXPECT_EQ(black->room().players.black.value().name, "Computer, level 3");
  EXPECT_EQ(black->state().ply, 1);
}

TEST_F(Computer, GrantsEveryTakebackAlsoWhileItThinks) {
  challenge();
  EXPECT_EQ(ask(*black, Offer{about(OfferKind::takeback)}), "not_allowed");
  for (int count = 0; count < 6; ++count) {
    ASSERT_EQ(move(*black, "f5"), "ok");
    if (count % 2 == 0) think();
    ASSERT_EQ(ask(*black, Offer{about(OfferKind::takeback)}), "ok");
    think();
    ASSERT_EQ(black->state().ply, 0);
  }
  EXPECT_EQ(ask(*black, Offer{about(OfferKind::draw)}), "not_allowed");
}

TEST_F(Computer, ARematchCountsAgainstThePlayersGames) {
  config.limits.games_per_player = 1;
  challenge();
  ASSERT_EQ(ask(*black, Abort{game}), "ok");
  ASSERT_EQ(ask(*black, Create{}), "ok");
  EXPECT_EQ(ask(*black, Offer{about(OfferKind::rematch)}), "rate_limited");
}

TEST_F(Computer, CarriesOnAfterARestart) {
  for (const auto clock : {std::optional<TimeControl>(), std::optional(TimeControl{60s})}) {
    challenge(clock);
    ASSERT_EQ(move(*black, "f5"), "ok");
    think();
    ASSERT_EQ(move_anywhere(*black), "ok");
    start();
    Guest& back = reconnect(*black);
    ASSERT_EQ(ask(back, Join{game}), "ok");
    think();
    EXPECT_EQ(back.state().ply, 4);
    EXPECT_EQ(back.room().players.white.value().name, "Computer, level 3");
  }
}

TEST_F(Computer, WaitsForTheDiskWithoutSpinning) {
  challenge();
  ASSERT_EQ(move(*black, "f5"), "ok");
  disk = Disk::full;
  think();
  wait(5s);
  EXPECT_FALSE(workers.is_busy());
  EXPECT_EQ(workers.searches, 1);
  EXPECT_EQ(black->state().ply, 1);
  disk = Disk::fine;
  wait(2s);
  think();
  EXPECT_EQ(black->state().ply, 2);
}

TEST_F(Computer, AnswersAPlayerWhoHasLeftAndLetsTheGameExpire) {
  challenge();
  ASSERT_EQ(move(*black, "f5"), "ok");
  disconnect(*black);
  think();
  EXPECT_EQ(store.games().find(game.game)->game.ply(), 2);
  EXPECT_EQ(server().games_in_memory(), 0U);
  jump(config.limits.game.deserted);
  wait(61s);
  EXPECT_EQ(store.games().find(game.game)->status, Status::aborted);
}

TEST_F(Computer, APlayerWithManyGamesDoesNotHoldOthersUp) {
  Guest& greedy = connect();
  const Create its_move{.wanted = {.first = Color::white}, .color = ColorChoice::black, .computer = 1};
  for (int count = 0; count < 20; ++count) ASSERT_EQ(ask(greedy, its_move), "ok");
  Guest& modest = connect();
  ASSERT_EQ(ask(modest, its_move), "ok");
  for (; modest.state().ply == 0; settle()) workers.finish();
  EXPECT_EQ(workers.searches, 3);
}

using Balanced = World;

TEST_F(Balanced, TheOpeningIsDrawnAtTheStartAndNobodyHasMovedYet) {
  config.openings = {black_first("f5d6c3d3c4f4f6f3")};
  black = &connect();
  white = &connect();
  ASSERT_EQ(ask(*black, Create{.wanted = {.clock = TimeControl{60s, 1s}, .balanced = true},
                               .color = ColorChoice::black}),
            "ok");
  game = {black->state().game};
  EXPECT_TRUE(black->room().settings.is_balanced);
  EXPECT_EQ(black->state().moves, "");

  ASSERT_EQ(ask(*white, Join{game}), "ok");
  EXPECT_EQ(black->state().moves, "c5e6f3e3f4c4c6c3");
  EXPECT_EQ(black->state().ply, 8);
  EXPECT_EQ(black->room().settings.opening_plies, 8);
  EXPECT_EQ(ask(*white, Offer{about(OfferKind::takeback)}), "not_allowed");
  ASSERT_EQ(move(*white, "d6"), "ok");
  EXPECT_FALSE(black->clock().running);

  ASSERT_EQ(ask(*white, Offer{about(OfferKind::takeback)}), "ok");
  ASSERT_EQ(ask(*black, Accept{about(OfferKind::takeback)}), "ok");
  EXPECT_EQ(black->state().ply, 8);
  EXPECT_EQ(black->clock().left, (ByColor<Millis>{60s, 60s}));
  ASSERT_EQ(ask(*black, Abort{game}), "ok");

  ASSERT_EQ(ask(*white, Offer{about(OfferKind::rematch)}), "ok");
  ASSERT_EQ(ask(*black, Accept{about(OfferKind::rematch)}), "ok");
  EXPECT_EQ(store.games().find(black->last<GameStarted>().game)->opening_plies, 8);
}

TEST_F(Balanced, OpeningsVary) {
  Guest& guest = connect();
  std::set<std::string> drawn;
  for (int count = 0; count < 10; ++count) {
    ASSERT_EQ(ask(guest, Create{.wanted = {.balanced = true}, .computer = 1}), "ok");
    EXPECT_EQ(guest.state().ply, 8);
    drawn.insert(guest.state().moves);
  }
  EXPECT_GE(drawn.size(), 9U);
}

}  // namespace
}  // namespace othello::testing
