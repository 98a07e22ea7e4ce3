#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;

class Clocks : public World {
 protected:
  /// Both have moved, so Black's clock is running.
  void start_ticking(Millis initial, Millis increment = 0s) {
    start_game(TimeControl{initial, increment});
    play("d3c3");
  }

  ClockReading read_afresh() {
    Guest& visitor = connect();
    ask(visitor, Watch{game});
    return visitor.clock();
  }
};

TEST_F(Clocks, StartOnceBothSidesHaveMoved) {
  start_game(TimeControl{10s, 2s});
  wait(1min);
  play("d3");
  EXPECT_FALSE(white->clock().running);
  wait(1min);
  play("c3");
  EXPECT_EQ(white->clock().left, (ByColor<Millis>{10s, 10s}));
  EXPECT_EQ(white->clock().running, Color::black);
  wait(3s);
  play("b3");
  EXPECT_EQ(white->clock().left, (ByColor<Millis>{9s, 10s}));
}

TEST_F(Clocks, AFlagFallsWithoutAnyoneSendingAnything) {
  start_ticking(10s, 5s);
  wait(9950ms);
  EXPECT_EQ(white->state().status, Status::playing);
  wait(50ms);
  EXPECT_EQ(white->state().result, (Result{Color::white, Reason::timeout, {0, 64}}));
  EXPECT_EQ(white->clock().left, (ByColor<Millis>{0s, 10s}));
  EXPECT_FALSE(white->clock().running);
}

TEST_F(Clocks, AFlagFallsInAGameThatNobodyFollows) {
  start_ticking(10s);
  disconnect(*black);
  disconnect(*white);
  wait(10s);
  EXPECT_EQ(store.games().find(game.game)->status, Status::finished);
  EXPECT_EQ(server().games_in_memory(), 0U);
}

TEST_F(Clocks, ALateMoveLosesEvenIfNoTimerHasFired) {
  start_ticking(10s);
  wait(9500ms);
  jump(600ms);
  EXPECT_EQ(move(*black, "b3"), "game_over");
  EXPECT_EQ(white->state().result.value().reason, Reason::timeout);
}

/// The room alone, since a server that is silent for 11 s has stalled, and refunds that.
TEST_F(Clocks, MeasureTimeNotTimerTicks) {
  start_ticking(10s);
  game::Room room(*store.games().find(game.game), config.limits.game, time.instant);
  room.set_present(Color::black, true, time.instant);
  EXPECT_EQ(room.turn_time(time.instant + 4s), 4s);
  EXPECT_FALSE(room.has_flag_fallen(time.instant + 4s));
  EXPECT_TRUE(room.has_flag_fallen(time.instant + 11s));
}

TEST_F(Clocks, ReconnectingChangesNoClock) {
  start_ticking(10s);
  wait(4s);
  disconnect(*black);
  Guest& back = reconnect(*black);
  ask(back, Join{game});
  EXPECT_EQ(back.clock().left.black, 6s);
}

TEST_F(Clocks, APassCostsNoTimeAndEarnsNoIncrement) {
  start_ticking(60s, 1s);
  play(until_a_pass.substr(4));
  EXPECT_EQ(white->clock().left, (ByColor<Millis>{63s, 63s}));
  EXPECT_EQ(white->clock().running, Color::white);
  wait(5s);
  play("e3");
  EXPECT_EQ(white->clock().left, (ByColor<Millis>{63s, 59s}));
}

TEST_F(Clocks, TheTimeThatACommitTakesIsNobodys) {
  start_ticking(10s);
  wait(9900ms);
  disk = Disk::hung;
  move(*black, "b3");
  wait(900ms);
  disk = Disk::fine;
  settle();
  EXPECT_EQ(white->clock().left, (ByColor<Millis>{100ms, 10s}));
  EXPECT_EQ(read_afresh().left.white, 10s);
}

TEST_F(Clocks, MeasuredLagIsRefundedFromABoundedQuota) {
  start_ticking(60s);
  black->measured_lag = 150ms;
  wait(1s);
  play("b3b2");
  EXPECT_EQ(white->clock().left.black, 59150ms);

  // This clock's quota is 600 ms, and grows by 200 ms a move.
  black->measured_lag = 10s;
  wait(1s);
  play("f5a3");
  EXPECT_EQ(white->clock().left.black, 58750ms);
  wait(1s);
  play("a1");
  EXPECT_EQ(white->clock().left.black, 57950ms);
}

TEST_F(Clocks, NoMoveIsRefundedMoreThanASecondOrThanItTook) {
  start_ticking(1h);
  black->measured_lag = 10s;
  wait(5s);
  play("b3b2");
  EXPECT_EQ(white->clock().left.black, 1h - 4s);
  wait(100ms);
  play("f5");
  EXPECT_EQ(white->clock().left.black, 1h - 4s);
}

TEST_F(Clocks, AFlagWaitsForAMoveThatMayBeOnItsWay) {
  start_game(TimeControl{10s, 0s});
  black->measured_lag = 200ms;
  play("d3c3");
  wait(10150ms);
  play("b3");
  EXPECT_EQ(white->clock().left.black, 50ms);
}

TEST_F(Clocks, AStallOfTheServerIsRefunded) {
  start_ticking(10s);
  wait(4s);
  jump(1min);
  wait(50ms);
  EXPECT_EQ(white->state().status, Status::playing);
  EXPECT_EQ(white->clock().left.black, 6s) << "and everyone is told";
  wait(6s);
  EXPECT_EQ(white->state().status, Status::finished);
}

TEST_F(Clocks, AStallOfTheDiskIsRefunded) {
  start_ticking(10s);
  wait(4s);
  disk = Disk::hung;
  ask(connect(), Create{});
  wait(1min);
  EXPECT_EQ(white->room().paused, Pause::storage);
  EXPECT_FALSE(server().is_ready());
  disk = Disk::fine;
  settle();
  EXPECT_EQ(white->clock().left.black, 6s);
  EXPECT_EQ(white->clock().running, Color::black);
}

TEST_F(Clocks, AfterARestartEachWaitsForItsPlayer) {
  start_ticking(10s);
  wait(1s);
  play("b3");
  wait(8s);
  jump(1h);
  start();
  wait(30s);
  EXPECT_EQ(read_afresh().left, (ByColor<Millis>{9s, 10s}));

  white = &reconnect(*white);
  ask(*white, Join{game});
  EXPECT_EQ(white->clock().running, Color::white);
  play("b2");
  EXPECT_EQ(white->room().paused, Pause::restart);
  wait(29950ms);
  EXPECT_FALSE(white->clock().running);
  wait(50ms);
  EXPECT_EQ(white->clock().running, Color::black);
  wait(9s);
  EXPECT_EQ(white->state().result.value().reason, Reason::timeout);
}

TEST_F(Clocks, TheCountdownToAClaimRunsOnlyOnTheAbsentPlayersTurn) {
  start_ticking(10min);
  disconnect(*white);
  EXPECT_FALSE(black->room().players.white.value().connected);
  wait(2min);
  EXPECT_FALSE(black->room().claim);
  EXPECT_EQ(ask(*black, Claim{game}), "not_allowed");

  play("b3");
  EXPECT_EQ(black->room().claim.value().by, Color::black);
  EXPECT_EQ(black->room().claim.value().in, 60s);
  wait(59s);
  EXPECT_EQ(ask(*black, Claim{game}), "not_allowed");
  wait(1s);
  EXPECT_EQ(ask(*black, Claim{game}), "ok");
  EXPECT_EQ(black->state().result, (Result{Color::black, Reason::abandonment, {64, 0}}));
}

TEST_F(Clocks, ComingBackEndsTheCountdown) {
  start_ticking(10min);
  disconnect(*black);
  wait(2min);
  Guest& back = reconnect(*black);
  ask(back, Join{game});
  EXPECT_FALSE(white->room().claim);
  EXPECT_EQ(ask(*white, Claim{game}), "not_allowed");
  ask(back, Leave{game});
  EXPECT_EQ(white->room().claim.value().in, 60s);
}

TEST_F(Clocks, AnUntimedGameCannotBeClaimed) {
  start_game();
  play("d3c3");
  disconnect(*black);
  wait(2min);
  EXPECT_EQ(ask(*white, Claim{game}), "not_allowed");
  EXPECT_FALSE(white->room().claim || white->state().clock);
}

}  // namespace
}  // namespace othello::testing
