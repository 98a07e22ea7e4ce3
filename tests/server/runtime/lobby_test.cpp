#include <set>

#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using TheLobby = World;

TEST_F(TheLobby, FollowsAPublicGameFromOpenToOver) {
  start_game();
  Guest& watcher = connect();
  const auto counts = [&] {
    wait(500ms);
    return std::pair(watcher.last<Lobby>().open_total, watcher.last<Lobby>().live_total);
  };
  ask(watcher, WatchLobby{});
  EXPECT_EQ(counts(), std::pair(0, 0)) << "private games never appear";

  ask(*white, Create{.color = ColorChoice::white, .is_public = true});
  game = {white->state().game};
  EXPECT_EQ(counts(), std::pair(1, 0));
  ask(*white, Leave{game});
  EXPECT_EQ(counts(), std::pair(0, 0));
  ask(*black, Join{game});
  play("e3");
  EXPECT_EQ(counts(), std::pair(0, 1));
  EXPECT_EQ(watcher.last<Lobby>().live.at(0).board, black->state().board);
  ask(*black, Resign{game});
  EXPECT_EQ(counts(), std::pair(0, 0));

  watcher.news();
  wait(5s);
  ask(watcher, LeaveLobby{});
  ask(*white, Create{.is_public = true});
  wait(5s);
  EXPECT_EQ(watcher.news(), "ok");
}

TEST_F(TheLobby, IsBoundedInSizeAndPace) {
  Guest& watcher = connect();
  Guest& host = connect();
  Guest& guest = connect();
  ask(watcher, WatchLobby{});
  for (int count = 0; count < 80; ++count) {
    ask(host, Create{.is_public = true});
    if (count < 20) ask(guest, Join{{host.state().game}});
    wait(25ms);
  }
  wait(500ms);
  const auto lobby = watcher.last<Lobby>();
  EXPECT_EQ(std::pair(lobby.open_total, lobby.live_total), std::pair(60, 20));
  EXPECT_EQ(lobby.open.size(), 50U);
  EXPECT_EQ(lobby.live.size(), 12U);
  EXPECT_EQ(lobby.open[0].game, host.state().game);
  EXPECT_LE(watcher.all<Lobby>().size(), 6U);

  std::set<GameCode> all_live;
  ListGames request{.limit = 8, .is_public = true};
  for (int page = 0; page < 3; ++page) {
    ASSERT_EQ(ask(watcher, request), "ok");
    for (const Summary& summary : watcher.last<Games>().games) all_live.insert(summary.game);
    request.before = watcher.last<Games>().next;
  }
  EXPECT_EQ(all_live.size(), 20U);
  EXPECT_FALSE(request.before);
}

TEST_F(TheLobby, AndChatCanBeSwitchedOff) {
  config.site.chat = config.site.lobby = false;
  start_game();
  EXPECT_FALSE(black->last<Welcome>().site.chat || black->last<Welcome>().site.lobby);
  EXPECT_EQ(ask(*black, WatchLobby{}), "not_allowed");
  EXPECT_EQ(ask(*black, Create{.is_public = true}), "not_allowed");
  EXPECT_EQ(ask(*black, Say{game, "psst"}), "not_allowed");
}

}  // namespace
}  // namespace othello::testing
