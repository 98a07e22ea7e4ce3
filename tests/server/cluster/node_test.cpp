#include <chrono>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/server/cluster/cluster_world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

using Cluster = ClusterWorld;

TEST_F(Cluster, NodesShareTheShardsEvenly) {
  for (Server& server : servers)
    EXPECT_EQ(server.runtime->shards_held(), &server == &servers.front() ? 22 : 21);
  EXPECT_EQ(owner_of(ports::Topic::presence()), 0);
}

TEST_F(Cluster, AStateCrossesOnceToANodeHoweverManyFollowThere) {
  start_game(60s);
  std::vector<Guest*> crowd;
  for (int count = 0; count < 30; ++count)
    ASSERT_EQ(ask(*crowd.emplace_back(&connect(edge)), Watch{game}), "ok");
  traffic.clear();
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "ok");
  for (const Guest* spectator : crowd) EXPECT_EQ(spectator->state().moves, "f5d6c3d3");
  EXPECT_NE(traffic.find("f5d6c3d3"), std::string::npos);
  EXPECT_EQ(traffic.find("f5d6c3d3"), traffic.rfind("f5d6c3d3"));
}

TEST_F(Cluster, AFollowerWhoMissedAStateCatchesUpUnasked) {
  start_game(60s);
  servers[owner].is_muted = true;
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "");
  servers[owner].is_muted = false;
  wait(500ms);
  EXPECT_EQ(white->news(), "error room state");
  EXPECT_EQ(white->last<Error>().code, ErrorCode::unavailable);
  EXPECT_EQ(white->state().moves, "f5d6c3d3");
  EXPECT_TRUE(black->room().players.white->connected);
}

TEST_F(Cluster, AMoveStuckOnTheBusLosesNoGameAndIsNotAppliedLate) {
  start_game(2s);
  wait(1900ms);
  servers[edge].is_muted = true;
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "");
  wait(20s);
  EXPECT_EQ(white->all<Error>().size(), 1);
  EXPECT_EQ(black->room().paused, Pause::restart);
  release(edge);
  wait(100ms);
  EXPECT_EQ(stored().game.transcript(), "f5d6c3");
  EXPECT_EQ(ask(*white, Move{game, square("d3")}), "ok");
}

TEST_F(Cluster, AStallOfThePlayersNodeIsNotChargedToThem) {
  start_game(2s);
  wait(1s);
  servers[edge].is_frozen = true;
  wait(2200ms);
  servers[edge].is_frozen = false;
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "ok");
  EXPECT_GE(stored().clock.left.white, 1s);
  wait(3s);
  EXPECT_EQ(stored().result->winner, Color::white);
}

TEST_F(Cluster, APlayerWhoIsBackBeforeTheirNodeIsMissedIsNotChargedForTheGap) {
  start_game(2s);
  wait(1700ms);
  servers[edge].is_frozen = true;
  wait(500ms);
  Guest& back = connect(0, {.token = white->last<Welcome>().token});
  ASSERT_EQ(ask(back, Join{game}), "ok");
  for (int tick = 0; tick < 20 && back.clock().left.white == 0ms; ++tick) wait(50ms);
  EXPECT_GE(back.clock().left.white, 300ms);
  EXPECT_EQ(back.clock().running, Color::white);
}

TEST_F(Cluster, TheTimeForAFirstMoveWaitsForAPlayerWhoseNodeIsLost) {
  Guest& far = connect(edge);
  Guest& near = connect(0);
  // Until the game is on another node than theirs, with them on turn.
  do {
    for (Guest* each : {&far, &near}) ask(*each, Seek{{.clock = TimeControl{60s}}});
    game = {far.last<GameStarted>().game};
  } while (far.last<GameStarted>().color != Color::white || owner_of(ports::Topic::of(game.game)) == edge);
  ASSERT_EQ(ask(far, Join{game}), "ok");
  wait(25s);
  servers[edge].is_frozen = true;
  wait(50s);
  EXPECT_EQ(stored().status, Status::playing);
  wait(20s);
  EXPECT_EQ(stored().status, Status::aborted);
}

TEST_F(Cluster, ANodeThatCanRenewButNotStoreGivesItsGamesUp) {
  start_game(60s);
  servers[owner].fate = FakeStore::Fate::lost;
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "unavailable");
  wait(7s);
  EXPECT_EQ(ask(*white, Move{game, square("d3")}), "ok");
  EXPECT_EQ(black->state().moves, "f5d6c3d3");
}

TEST_F(Cluster, ARequestThatWaitsInItsRoomIsDroppedWhenItsLinkBreaks) {
  start_game(60s);
  servers[owner].is_disk_hung = true;
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "");
  ASSERT_EQ(ask(*white, Resign{game}), "");
  servers[edge].is_muted = true;
  wait(4s);
  ASSERT_EQ(white->all<Error>().size(), 2);
  servers[owner].is_disk_hung = false;
  settle();
  EXPECT_EQ(stored().status, Status::playing);
}

TEST_F(Cluster, TheFlagOfAPlayerOnAnotherNodeFallsWithinHalfASecond) {
  start_game(2s);
  wait(1950ms);
  EXPECT_FALSE(white->state().result);
  wait(550ms);
  EXPECT_EQ(white->state().result->reason, Reason::timeout);
}

TEST_F(Cluster, AGameThatNobodyFollowsIsTakenOverWithin10SecondsAndNotCharged) {
  start_game(3s);
  disconnect(*black);
  disconnect(*white);
  servers[owner].is_frozen = true;
  wait(10s);
  EXPECT_EQ(servers[0].runtime->games_in_memory() + servers[edge].runtime->games_in_memory(), 1);
  Guest& back = connect(0, {.token = white->last<Welcome>().token});
  ASSERT_EQ(ask(back, Join{game}), "ok");
  EXPECT_EQ(back.clock().left.white, 3s);
}

TEST_F(Cluster, ANodeThatWakesAfterItsLeaseStoresAndShowsNothingOld) {
  start_game(60s);
  servers[owner].is_disk_hung = true;
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "");
  servers[owner].is_frozen = true;
  wait(10s);
  ASSERT_EQ(ask(*white, Move{game, square("f4")}), "ok");
  black->received.clear();
  servers[owner].is_frozen = servers[owner].is_disk_hung = false;
  wait(3s);
  EXPECT_EQ(stored().game.transcript(), "f5d6c3f4");
  ASSERT_FALSE(black->all<State>().empty());
  for (const State& state : black->all<State>()) EXPECT_EQ(state.moves, "f5d6c3f4");
}

TEST_F(Cluster, ARequestDuringAHandOverWaitsForTheNewOwner) {
  start_game(60s);
  EXPECT_FALSE(servers[owner].runtime->wind_down());
  ASSERT_EQ(ask(*white, Move{game, square("d3")}), "");
  EXPECT_TRUE(servers[owner].runtime->wind_down());
  servers[owner].is_frozen = true;
  wait(200ms);
  EXPECT_EQ(white->news(), "room state room state ok");
  EXPECT_EQ(white->state().moves, "f5d6c3d3");
}

TEST_F(Cluster, WithoutNatsRequestsAreUnavailableAndNoFlagFalls) {
  start_game(2s);
  for (Server& server : servers) server.is_muted = true;
  wait(60s);
  const std::size_t before = black->received.size();
  ask(*black, Resign{game});
  wait(3s);
  EXPECT_EQ(black->reply_since(before), "unavailable");
  EXPECT_FALSE(servers[owner].runtime->is_ready());
  for (Server& server : servers) server.is_muted = false;
  wait(1500ms);
  EXPECT_EQ(ask(*white, Move{game, square("d3")}), "ok");
  EXPECT_EQ(black->state().moves, "f5d6c3d3");
}

TEST_F(Cluster, APlayerWhoMissedTheStartOfAGameIsToldOfIt) {
  Guest& far = connect(edge);
  Guest& near = connect(0);
  const Seek seek{{.clock = TimeControl{60s}}};
  ASSERT_EQ(ask(far, seek), "ok");
  servers[0].is_muted = true;
  ASSERT_EQ(ask(near, seek), "ok");
  servers[0].is_muted = false;
  ASSERT_TRUE(far.all<GameStarted>().empty());
  wait(1s);
  EXPECT_EQ(far.last<GameStarted>().game, near.last<GameStarted>().game);
  EXPECT_FALSE(far.last<Seeking>().terms);
}

TEST_F(Cluster, AKilledNodesGamesGoOnWithinASecond) {
  start_game(60s);
  kill(owner);
  wait(1s);
  EXPECT_EQ(ask(*white, Move{game, square("d3")}), "ok");
}

TEST_F(Cluster, ANodeThatIsOnlySilentKeepsItsShards) {
  start_game(60s);
  servers[owner].is_frozen = true;
  wait(3200ms);
  servers[owner].is_frozen = false;
  wait(100ms);
  EXPECT_EQ(servers[owner].runtime->shards_held(), 21);
  EXPECT_TRUE(black->session->elsewhere.empty());
  EXPECT_EQ(ask(*white, Move{game, square("d3")}), "ok");
}

TEST_F(Cluster, RequestsForASlowNodeWaitAtTheirOwnAndStopItsClocks) {
  start_game(60s);
  servers[owner].is_frozen = true;
  servers[owner].heard.clear();
  for (std::size_t count = 0; count < 2 * cluster::Link::window; ++count) ask(*white, FocusGame{game});
  const auto is_request = [](const auto& message) {
    return std::holds_alternative<cluster::Forward>(message);
  };
  EXPECT_EQ(std::ranges::count_if(servers[owner].heard, is_request), cluster::Link::window);
  wait(1500ms);
  servers[owner].is_frozen = false;
  wait(500ms);
  EXPECT_EQ(std::ranges::count_if(servers[owner].heard, is_request), 2 * cluster::Link::window);
  EXPECT_FALSE(white->clock().running);
  wait(4s);
  EXPECT_EQ(white->clock().running, Color::white);
}

TEST_F(Cluster, ANodeWithoutThePlayersHearsNothingOfTheirGame) {
  Guest& ann = connect(owner);
  Guest& bob = connect(owner);
  servers[edge].heard.clear();
  ASSERT_EQ(ask(ann, Create{}), "ok");
  game = {ann.state().game};
  ASSERT_EQ(ask(bob, Join{game}), "ok");
  const Guest& elsewhere = connect(0, {.token = ann.last<Welcome>().token});
  ASSERT_EQ(ask(bob, Resign{game}), "ok");
  EXPECT_TRUE(elsewhere.session->player->unfinished.empty());
  for (const auto& message : servers[edge].heard)
    EXPECT_FALSE(std::holds_alternative<core::GameNotice>(message));
}

TEST_F(Cluster, AGameThatStartsBeforeANewConnectionIsKnownIsStillAnnounced) {
  Guest& ann = connect(0);
  Guest& bob = connect(0);
  ASSERT_EQ(ask(ann, Seek{{.clock = TimeControl{60s}}}), "ok");
  servers[edge].is_muted = true;
  const Guest& phone = connect(edge, {.token = ann.last<Welcome>().token});
  ASSERT_EQ(ask(bob, Seek{{.clock = TimeControl{60s}}}), "ok");
  release(edge);
  ASSERT_EQ(phone.all<GameStarted>().size(), 1);
  EXPECT_EQ(phone.last<GameStarted>().game, ann.last<GameStarted>().game);
}

TEST_F(Cluster, ASeekOutlivesThePresenceNodeAndKeepsItsAge) {
  std::vector<std::pair<Guest*, Seek>> seekers;
  for (const int node : {owner, edge}) {
    const Seek seek{{.clock = TimeControl{node * 60s}}};
    Guest& ann = connect(node);
    ASSERT_EQ(ask(ann, seek), "ok");
    seekers.emplace_back(&ann, seek);
  }
  wait(31s);
  kill(0);
  wait(2s);
  for (const auto& [ann, seek] : seekers) {
    for (const Seeking& news : ann->all<Seeking>()) EXPECT_TRUE(news.terms);
    EXPECT_FALSE(ann->last<Seeking>().window);
    ASSERT_EQ(ask(connect(edge), seek), "ok");
    EXPECT_EQ(ann->all<GameStarted>().size(), 1);
  }
}

TEST_F(Cluster, ASeekThatWasPairedAsItsNodeDiedIsNotPairedAgain) {
  Guest& ann = connect(edge);
  Guest& bob = connect(0);
  const Seek seek{{.clock = TimeControl{60s}}};
  ASSERT_EQ(ask(ann, seek), "ok");
  servers[0].is_muted = true;
  ASSERT_EQ(ask(bob, seek), "ok");
  kill(0);
  wait(2s);
  ASSERT_EQ(ask(connect(owner), seek), "ok");
  EXPECT_FALSE(ann.last<Seeking>().terms);
  EXPECT_EQ(ann.all<GameStarted>().size(), 1);
}

TEST_F(Cluster, ChallengesAreSeenToEndWithThePresenceNode) {
  Guest& ann = connect(owner);
  Guest& bob = connect(edge);
  const Challenge challenge{{}, {}, bob.id()};
  ASSERT_EQ(ask(ann, challenge), "ok");
  servers[0].is_frozen = true;
  wait(10s);
  for (const Guest* each : {&ann, &bob})
    EXPECT_EQ(each->last<ChallengeNews>().status, ChallengeStatus::expired);
  EXPECT_EQ(ask(ann, challenge), "ok");
}

TEST_F(Cluster, LoggingOutReachesOtherNodesWithoutTheBus) {
  Guest& here = connect(0, {.name = "Ann", .password = "correct horse", .registers = true});
  const Guest& there = connect(edge, {.token = here.last<Welcome>().token});
  for (Server& server : servers) server.is_muted = true;
  ASSERT_EQ(ask(here, LogOut{}), "ok");
  wait(500ms);
  EXPECT_TRUE(there.is_expelled);
}

TEST_F(Cluster, WrongCodesCountWhicheverNodeRefusesThem) {
  Guest& guesser = connect(edge);
  const Watch wrong{{GameCode(ports::shard_count)}};
  for (int count = 0; count < core::Limits().wrong_codes_per_minute; ++count)
    ASSERT_EQ(ask(guesser, wrong), "no_such_game");
  EXPECT_EQ(ask(guesser, wrong), "rate_limited");
}

TEST_F(Cluster, AMemberOnAThirdNodeTakesOverAGuestsGame) {
  start_game(60s);
  Guest& member = connect(0, {.name = "Mia", .password = "correct horse", .registers = true});
  ask(member, AdoptGuest{white->last<Welcome>().token});
  wait(3s);
  EXPECT_EQ(black->room().players.white.value().name, "Mia");
  EXPECT_TRUE(white->is_expelled);
  ask(member, Join{game});
  EXPECT_EQ(ask(member, Move{game, square("d3")}), "ok");
}

}  // namespace
}  // namespace othello::testing
