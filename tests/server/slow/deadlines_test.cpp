#include <chrono>

#include <gtest/gtest.h>

#include "tests/server/cluster/cluster_world.hpp"
#include "tests/server/slow/slow_world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using std::chrono::days;

using Deadlines = SlowWorld;

TEST_F(Deadlines, AClockIsFromASecondToFourteenDaysWithNoIncrement) {
  EXPECT_EQ(ask(*black, Create{slow(1s)}), "ok");
  EXPECT_EQ(ask(*black, Create{slow(days(14))}), "ok");
  EXPECT_EQ(ask(*black, Create{slow(days(14) + 1ms)}), "bad_message");
  EXPECT_EQ(ask(*black, Create{slow(999ms)}), "bad_message");
  EXPECT_EQ(ask(*black, Create{{.clock = TimeControl{1h, 1s, true}}}), "bad_message");
  EXPECT_EQ(ask(*black, Create{{.clock = TimeControl{days(3), {}, false}}}), "bad_message");
}

TEST_F(Deadlines, BelowAnHourItIsALiveClockThatIsResetWithEachMove) {
  start_with(slow(10s));
  play("f5d6");
  wait(9s);
  play("c3d3");
  EXPECT_EQ(black->clock().left, (ByColor<Millis>{10s, 10s}));
  EXPECT_FALSE(black->clock().deadline);
  wait(4s);
  ask(*white, Offer{about(OfferKind::takeback)});
  ask(*black, Accept{about(OfferKind::takeback)});
  EXPECT_EQ(black->clock().left, (ByColor<Millis>{10s, 10s}));
  wait(10100ms);
  EXPECT_EQ(black->state().result, Result::declared(Color::black, Reason::timeout));
}

TEST_F(Deadlines, EachMoveHasTheWholeTimeAndADate) {
  start_with(slow(2h));
  EXPECT_EQ(black->clock().running, Color::black);
  pass(119min);
  play("f5");
  EXPECT_EQ(black->clock().left, (ByColor<Millis>{2h, 2h}));
  EXPECT_EQ(black->clock().deadline.value(), (time.now().wall + 2h).time_since_epoch());
}

TEST_F(Deadlines, ItFallsWhileNobodyIsThereAndTheGameIsNotInMemory) {
  start_with(slow(2h));
  play("f5d6");
  both_leave();
  EXPECT_EQ(server().games_in_memory(), 0U);
  start();
  EXPECT_EQ(server().games_in_memory(), 0U);
  pass(2h - 1s);
  EXPECT_EQ(stored().status, Status::playing);
  EXPECT_EQ(server().games_in_memory(), 0U);
  wait(11s);
  EXPECT_EQ(stored().result, Result::declared(Color::white, Reason::timeout));
  EXPECT_EQ(stored().clock.left.black, 0s);
}

TEST_F(Deadlines, AMoveAfterItIsTooLateEvenBeforeTheSweep) {
  start_with(slow(1h));
  play("f5d6");
  both_leave();
  pass(1h - 1s);
  jump(1s);
  EXPECT_EQ(move(reconnect(*black), "c3"), "game_over");
}

TEST_F(Deadlines, AMissedFirstMoveAbortsAndRatesNothing) {
  start_with(slow(1h, /*is_rated=*/true));
  play("f5");
  pass(61min);
  EXPECT_EQ(black->state().status, Status::aborted);
  EXPECT_FALSE(reconnect(*black).last<Welcome>().player.member.value().slow);
}

TEST_F(Deadlines, TheTimeThatTheServerWasDownIsGivenBack) {
  start_with(slow(2h));
  play("f5d6");
  both_leave();
  pass(1h);
  const Millis before = reading().deadline.value();
  jump(days(40));
  start();
  EXPECT_EQ(reading().left.black, 1h);
  EXPECT_EQ(reading().deadline.value(), before + days(40));
  pass(59min);
  EXPECT_EQ(stored().status, Status::playing);
  pass(2min);
  EXPECT_EQ(stored().status, Status::finished);
}

TEST_F(Deadlines, SoIsTheTimeThatItStoodStillOrCouldNotStore) {
  start_with(slow(2h));
  play("f5d6");
  jump(5h);
  wait(1s);
  EXPECT_EQ(reading().left.black, 2h - 1s + 50ms);

  disk = Disk::full;
  EXPECT_EQ(move(*black, "c3"), "unavailable");
  pass(5h);
  EXPECT_EQ(black->room().paused, Pause::storage);
  disk = Disk::fine;
  wait(5s);
  EXPECT_GT(reading().left.black, 2h - 6s);
  EXPECT_EQ(move(*black, "c3"), "ok");
}

TEST_F(Deadlines, AQuietServerNoticesThatItsDatabaseIsGone) {
  start_with(slow(2h));
  play("f5d6");
  both_leave();
  wait(1s);
  disk = Disk::full;
  are_reads_failing = true;
  pass(50min);
  disk = Disk::fine;
  are_reads_failing = false;
  wait(5s);
  EXPECT_GT(reading().left.black, 2h - 1min);
}

TEST_F(Deadlines, GamesThatWaitForASearchDelayNoOther) {
  start_with(slow(1h));
  const GameCode overdue = game.game;
  both_leave();
  for (int count = 0; count < 3; ++count) {
    Guest& player = connect();
    for (int number = 0; number < 70; ++number)
      ask(player, Create{.wanted = slow(1h), .color = ColorChoice::white, .computer = 1});
  }
  store.amend([](ports::Tables& tables) { tables.site->advance_time(tables.site->time() + 61min); });
  wait(25s);
  EXPECT_EQ(store.games().find(overdue)->status, Status::aborted);
}

TEST_F(Deadlines, SettingTheSystemsClockEndsNothing) {
  start_with(slow(3h));
  play("f5d6");
  both_leave();
  time.wall_error = days(400);
  wait(15s);
  time.wall_error = 0ms;
  wait(15s);
  EXPECT_EQ(reading().left.black, 3h - 30s);
  // As on a machine without a clock of its own, which learns the date after its start.
  time.wall_error = days(400);
  pass(2h);
  EXPECT_EQ(reading().left.black, 1h - 30s);
  EXPECT_EQ(reading().deadline.value(), (time.now().wall + 1h - 30s).time_since_epoch());
}

TEST_F(Deadlines, BeingAwayIsNoReasonToClaimOrToExpire) {
  config.limits.game.deserted = days(1);
  start();
  black = &reconnect(*black);
  white = &reconnect(*white);
  start_with(slow(days(2)));
  play("f5d6");
  disconnect(*black);
  pass(10min);
  EXPECT_FALSE(white->room().claim);
  EXPECT_EQ(ask(*white, Claim{game}), "not_allowed");
  disconnect(*white);
  pass(30h);
  EXPECT_EQ(stored().status, Status::playing);
}

TEST_F(Deadlines, TheComputerMovesAfterACrashThoughNobodyComes) {
  ask(*black, Create{.wanted = slow(1h), .color = ColorChoice::black, .computer = 1});
  game = {black->state().game};
  EXPECT_EQ(move(*black, "f5"), "ok");
  start();
  wait(21s);
  think();
  EXPECT_EQ(stored().game.ply(), 2);
}

TEST_F(Deadlines, SlowGamesHaveARatingOfTheirOwn) {
  start_with(slow(days(3), /*is_rated=*/true));
  play("f5d6");
  ask(*black, Resign{game});
  const Membership winner = white->last<AccountNews>().player.member.value();
  EXPECT_EQ(winner.rating, 1500);
  EXPECT_EQ(winner.slow.value().rating, 1662);
  ask(*black, AskProfile{"Wanda"});
  EXPECT_EQ(black->last<Profile>().tally, Tally{});
  EXPECT_TRUE(black->last<Profile>().history.empty());
  EXPECT_EQ(black->last<Profile>().slow.value().tally, (Tally{1, 0, 0}));
  ask(*black, AskLeaderboard{});
  EXPECT_TRUE(black->last<Leaderboard>().leaders.empty());
  ask(*black, AskLeaderboard{.slow = true});
  EXPECT_EQ(black->last<Leaderboard>().leaders.at(0).player.name, "Wanda");
}

TEST_F(Deadlines, TheGamesThatWaitComeMostUrgentFirst) {
  std::vector<GameCode> codes;
  for (const WantedTerms& terms : {WantedTerms{Color::black}, slow(days(3)), slow(2h), slow(days(1))}) {
    start_with(terms);
    codes.push_back(game.game);
  }
  play("f5");
  ask(*black, Create{.wanted = {Color::black}, .color = ColorChoice::black, .computer = 1});
  pass(30min);
  ask(*black, ListGames{.my_turn = true});
  const std::vector<Summary> games = black->last<Games>().games;
  ASSERT_EQ(games.size(), 3U);
  EXPECT_EQ((std::vector{games[2].game, games[1].game, games[0].game, game.game}), codes);
  EXPECT_EQ(games[0].clock.value().left.black, 90min);
}

TEST_F(Deadlines, TheEndingsAreThoseOfSlowGamesThatThePlayerDidNotAbort) {
  const auto end = [&](const WantedTerms& terms, Guest& by, const auto& request) {
    start_with(terms);
    wait(1s);
    EXPECT_EQ(ask(by, request()), "ok");
    return game.game;
  };
  const auto resign = [&] { return Resign{game}; };
  const auto abort = [&] { return Abort{game}; };
  const GameCode resigned = end(slow(2h), *black, resign);
  const GameCode aborted = end(slow(2h), *white, abort);
  end(slow(2h), *black, abort);
  end({Color::black}, *white, resign);
  start_with(slow(1h));
  pass(2h);
  ask(*black, ListGames{.slow_endings = true});
  std::vector<GameCode> codes;
  for (const Summary& summary : black->last<Games>().games) codes.push_back(summary.game);
  EXPECT_EQ(codes, (std::vector{game.game, aborted, resigned}));
  EXPECT_EQ(ask(*black, ListGames{.my_turn = true, .slow_endings = true}), "bad_message");
}

using Vacation = SlowWorld;

TEST_F(Vacation, StopsOnlyItsTakersClockAndIsSeen) {
  start_with(slow(2h));
  play("f5d6");
  pass(1h);
  EXPECT_EQ(ask(*black, AskVacation{1}), "ok");
  const Millis until = (time.now().wall + days(1)).time_since_epoch();
  EXPECT_EQ(black->last<VacationNews>().days_left, 29);
  EXPECT_EQ(white->room().players.black.value().vacation_until.value(), until);
  EXPECT_EQ(white->room().paused, Pause::vacation);
  EXPECT_FALSE(white->clock().running);
  EXPECT_EQ(white->clock().deadline.value(), until + 1h);
  ask(*white, AskProfile{"Boris"});
  EXPECT_EQ(white->last<Profile>().vacation_until.value(), until);

  pass(5h);
  EXPECT_EQ(reading().left.black, 1h);
  play("c3");
  EXPECT_EQ(white->clock().running, Color::white);
  pass(121min);
  EXPECT_EQ(stored().result, Result::declared(Color::black, Reason::timeout));
}

TEST_F(Vacation, EndsByItselfAlsoForAGameOnDisk) {
  ask(*black, AskVacation{1});
  start_with(slow(1h));
  EXPECT_EQ(white->room().paused, Pause::vacation);
  play("f5d6");
  both_leave();
  start();
  pass(24h + 59min);
  EXPECT_EQ(stored().status, Status::playing);
  pass(2min);
  EXPECT_EQ(stored().status, Status::finished);
}

TEST_F(Vacation, EndedEarlyItCostsTheDaysBegunAndTheClockRunsOn) {
  start_with(slow(1h));
  play("f5d6");
  ask(*black, AskVacation{30});
  wait(1s);
  for (int tap = 0; tap < 2; ++tap) EXPECT_EQ(ask(*black, AskVacation{3}), "ok");
  EXPECT_EQ(black->last<VacationNews>().days_left, 27);
  both_leave();
  pass(25h);
  black = &reconnect(*black);
  EXPECT_EQ(ask(*black, AskVacation{30}), "not_allowed");
  EXPECT_EQ(ask(*black, AskVacation{29}), "ok");
  EXPECT_EQ(black->last<VacationNews>().days_left, 0);
  for (int tap = 0; tap < 2; ++tap) EXPECT_EQ(ask(*black, AskVacation{0}), "ok");
  EXPECT_EQ(black->last<VacationNews>().days_left, 28);
  EXPECT_FALSE(black->last<VacationNews>().until);
  pass(59min);
  EXPECT_EQ(stored().status, Status::playing);
  pass(2min);
  EXPECT_EQ(stored().status, Status::finished);
}

TEST_F(Vacation, IsThirtyDaysAYearForMembers) {
  EXPECT_EQ(ask(connect(), AskVacation{1}), "members_only");
  ask(*black, AskVacation{1});
  pass(1min);
  ask(*black, AskVacation{0});
  EXPECT_EQ(ask(*black, AskVacation{30}), "not_allowed");
  EXPECT_EQ(reason_of(*black), "too_few_vacation_days");
  jump(days(365));
  EXPECT_EQ(ask(*black, AskVacation{30}), "ok");
}

TEST_F(Vacation, OneThatTheGameHasNotHeardOfStillKeepsItsFlagUp) {
  start_with(slow(1h));
  play("f5d6");
  pass(30min);
  store.amend([&](ports::Tables& tables) {
    tables.vacations->save(black->id(), {{tables.site->time(), tables.site->time() + days(1), 2026}});
  });
  pass(1h);
  EXPECT_EQ(white->room().paused, Pause::vacation);
  EXPECT_EQ(move(*black, "c3"), "ok");
}

TEST_F(Vacation, OneThatBeginsAfterTheDeadlineSavesNothing) {
  start_with(slow(1h));
  play("f5d6");
  both_leave();
  pass(1h - 1s);
  jump(2s);
  ask(reconnect(*black), AskVacation{1});
  wait(11s);
  EXPECT_EQ(stored().status, Status::finished);
}

using SlowCluster = ClusterWorld;

TEST_F(SlowCluster, TheTimeWithoutNatsIsGivenBack) {
  black = &connect(owner);
  white = &connect(edge);
  ask(*black, Create{.wanted = {Color::white, TimeControl{1h, {}, true}}, .color = ColorChoice::black});
  game = {black->state().game};
  ask(*white, Join{game});
  for (Server& server : servers) server.is_muted = true;
  wait(10min);
  for (Server& server : servers) server.is_muted = false;
  wait(20s);
  EXPECT_EQ(ask(*white, Join{game}), "ok");
  EXPECT_GT(white->clock().left.white, 59min);
}

TEST_F(SlowCluster, ADeadlineAndAVacationHoldWhenTheGameChangesNode) {
  black = &connect(owner, {.name = "Boris", .password = "correct horse", .registers = true});
  white = &connect(edge, {.name = "Wanda", .password = "correct horse", .registers = true});
  ask(*black, Create{.wanted = {Color::white, TimeControl{1h, {}, true}}, .color = ColorChoice::black});
  game = {black->state().game};
  ask(*white, Join{game});
  const Millis deadline = white->clock().deadline.value();
  wait(5s);
  EXPECT_EQ(ask(*white, AskVacation{1}), "ok");
  wait(3s);
  EXPECT_EQ(black->room().paused, Pause::vacation);
  servers[owner].is_frozen = true;
  wait(20s);
  ASSERT_NE(owner_of(ports::Topic::of(game.game)), owner);
  EXPECT_EQ(white->room().paused, Pause::vacation);
  EXPECT_LT(std::chrono::abs(white->clock().left.white - (1h - 5s)), 10s);
  EXPECT_LT(std::chrono::abs(white->clock().deadline.value() - days(1) - deadline), 10s);
}

}  // namespace
}  // namespace othello::testing
