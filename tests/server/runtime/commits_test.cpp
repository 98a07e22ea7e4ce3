#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using Commits = World;

TEST_F(Commits, NothingIsShownBeforeItIsStored) {
  start_game();
  black->news();
  white->news();
  Guest& visitor = connect();
  disk = Disk::hung;
  move(*black, "f5");
  move(*white, "d6");
  ask(visitor, Watch{game});
  EXPECT_EQ(black->news() + white->news() + visitor.news(), "");
  EXPECT_EQ(store.writes_waiting(), 1U) << "one commit in flight for a room";

  disk = Disk::fine;
  settle();
  EXPECT_EQ(black->news(), "state ok state room");
  EXPECT_EQ(visitor.state().moves, "f5d6");
}

TEST_F(Commits, AFullDiskPausesEverythingAndPlayResumesByItself) {
  start_game(TimeControl{10s, 0s});
  play("d3c3");
  wait(9900ms);
  disk = Disk::full;
  EXPECT_EQ(move(*black, "b3"), "unavailable");
  EXPECT_EQ(black->last<Error>().retry_after, 1s);
  EXPECT_FALSE(server().is_ready());
  EXPECT_EQ(ask(connect(), Create{}), "unavailable");
  EXPECT_EQ(ask(connect(), Watch{game}), "ok");

  wait(10min);
  EXPECT_EQ(white->state().moves, "d3c3");
  EXPECT_EQ(white->room().paused, Pause::storage);

  disk = Disk::fine;
  wait(1500ms);
  EXPECT_TRUE(server().is_ready());
  EXPECT_EQ(move(*black, "b3"), "ok");
  wait(1500ms);
  EXPECT_EQ(white->clock().left, (ByColor<Millis>{100ms, 10s}));
  EXPECT_EQ(white->clock().running, Color::white);
}

TEST_F(Commits, TheNextStateTellsWhatBecameOfAMoveInDoubt) {
  start_game();
  black->news();
  disk = Disk::full;
  fate_when_full = FakeStore::Fate::stored_but_reported_failed;
  ask(*black, Move{game, square("f5"), 2});
  EXPECT_EQ(black->news(), "error room state");
  EXPECT_EQ(white->state().moves, "f5");
  disk = Disk::fine;
  wait(1s);
  EXPECT_EQ(ask(*black, Move{game, square("f5"), 2}), "stale_move");
}

TEST_F(Commits, AStepThatThrowsFailsAloneAndPausesNoClock) {
  start_game(TimeControl{10s, 0s});
  play("d3c3");
  white->news();
  send(*black, Say{game, "hi"});
  store.finish_write(FakeStore::Fate::a_step_throws);
  EXPECT_EQ(black->last<Error>().reason, "change_rejected");
  EXPECT_EQ(store.writes_waiting(), 0U) << "it is not tried again";
  EXPECT_TRUE(server().is_ready());
  wait(3s);
  EXPECT_EQ(white->news(), "");
  EXPECT_EQ(move(*black, "b3"), "ok");
  EXPECT_EQ(white->clock().left.black, 7s);
}

TEST_F(Commits, ACodeInUseIsNeverGivenAgain) {
  start_game();
  ask(*black, Resign{game});
  const GameCode old = game.game;
  start();

  Guest& host = connect();
  random.forced = {old.value()};
  EXPECT_EQ(ask(host, Create{.color = ColorChoice::black}), "ok");
  EXPECT_NE(host.state().game, old);

  start_game();
  ask(*black, Resign{game});
  ask(*black, Offer{about(OfferKind::rematch)});
  random.forced = {old.value()};
  EXPECT_EQ(ask(*white, Accept{about(OfferKind::rematch)}), "ok");
  EXPECT_NE(white->last<GameStarted>().game, old);
  EXPECT_EQ(store.games().find(old)->status, Status::finished);
}

TEST_F(Commits, ARoomThatNobodyFollowsLeavesMemoryAndComesBack) {
  start_game();
  play("f5");
  ask(*black, Leave{game});
  disconnect(*white);
  EXPECT_EQ(server().games_in_memory(), 0U);
  EXPECT_EQ(ask(*black, Watch{{GameCode(404)}}), "no_such_game");
  EXPECT_EQ(server().games_in_memory(), 0U);
  ask(*black, Join{game});
  EXPECT_EQ(black->state().moves, "f5");
  EXPECT_EQ(black->room().players.white.value().name, "Wanda");
}

TEST_F(Commits, ACreatorWhoLeavesMidCommitStillHasTheGame) {
  Guest& host = connect();
  disk = Disk::hung;
  ask(host, Create{});
  disconnect(host);
  disk = Disk::fine;
  settle();
  EXPECT_EQ(server().games_in_memory(), 0U);
  EXPECT_EQ(reconnect(host).last<Welcome>().games.size(), 1U);
}

TEST_F(Commits, QueuesAreBoundedAndKeepRoomForThePlayers) {
  config.limits.queued_requests = 4;
  config.limits.queued_commits = 2;
  start_game();
  Guest& crowd = connect();
  disk = Disk::hung;
  move(*black, "f5");
  for (int count = 0; count < 2; ++count) EXPECT_EQ(ask(crowd, Watch{game}), "");
  EXPECT_EQ(ask(crowd, Watch{game}), "rate_limited");
  for (int count = 0; count < 2; ++count) EXPECT_EQ(move(*white, "d6"), "");
  EXPECT_EQ(move(*white, "d6"), "rate_limited");

  EXPECT_EQ(ask(crowd, Create{}), "");
  EXPECT_EQ(ask(crowd, Create{}), "unavailable");
}

}  // namespace
}  // namespace othello::testing
