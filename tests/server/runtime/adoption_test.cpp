// A member takes over what they played as a guest. tournaments_test.cpp has the entries.

#include <chrono>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Adopting : public World {
 protected:
  static AdoptGuest of(const Guest& guest) { return {guest.last<Welcome>().token}; }

  std::string adopt(Guest& member, const Guest& guest) {
    const std::size_t before = member.received.size();
    send(member, of(guest));
    wait(5s);
    return member.reply_since(before);
  }

  std::size_t finished_games_of(Guest& guest) {
    ask(guest, ListGames{.finished = true, .limit = 100});
    return guest.last<Games>().games.size();
  }

  const game::GameRecord& record() const { return *store.games().find(game.game); }
};

TEST_F(Adopting, AGameUnderWayGoesOnUnderTheMembersName) {
  start_game(TimeControl{5min});
  play("f5d6");
  Guest& member = enrol("Mia");
  ASSERT_EQ(adopt(member, *black), "ok");
  EXPECT_EQ(white->room().players.black.value().name, "Mia");
  EXPECT_EQ(reconnect(member).last<Welcome>().games, std::vector{game.game});
  EXPECT_TRUE(black->is_expelled);
  EXPECT_EQ(ask(open(), Hello{.token = of(*black).token}), "bad_token");
  ask(member, Join{game});
  EXPECT_EQ(move(member, "c3"), "ok");
  EXPECT_LT(member.clock().left.black, 5min - 4s) << "the clock ran on meanwhile";
}

TEST_F(Adopting, AllFinishedGamesComeAlongAndAskingTwiceDoesNoHarm) {
  Guest& guest = connect();
  Guest& rival = connect();
  for (int count = 0; count < 70; ++count) {
    ask(guest, Create{});
    game = {guest.state().game};
    ask(rival, Join{game});
    ask(rival, Resign{game});
    wait(1s);
  }
  Guest& member = enrol("Mia");
  for (int count = 0; count < 2; ++count) {
    EXPECT_EQ(adopt(member, guest), "ok");
    EXPECT_EQ(finished_games_of(member), 70U);
  }
  EXPECT_EQ(adopt(enrol("Ned"), guest), "bad_token");
}

TEST_F(Adopting, NobodyEndsUpOnBothSides) {
  black = &connect();
  white = &enrol("Mia");
  ask(*black, Create{.wanted = {.first = Color::black}, .color = ColorChoice::black});
  game = {black->state().game};
  ask(*white, Join{game});
  play("f5d6");
  EXPECT_EQ(adopt(*white, *black), "not_allowed");
  EXPECT_EQ(ask(*black, Resign{game}), "ok");
  ASSERT_EQ(adopt(*white, *black), "ok");
  EXPECT_EQ(record().players.black, black->id());
}

TEST_F(Adopting, ItIsFinishedAfterACrashHalfWay) {
  start_game();
  play("f5d6");
  Guest& member = enrol("Mia");
  is_browsing_stuck = true;
  ASSERT_EQ(adopt(member, *black), "");
  ASSERT_EQ(record().players.black, black->id());
  store.crash(0);
  is_browsing_stuck = false;
  start();
  wait(5s);
  EXPECT_EQ(record().players.black, member.id());
  EXPECT_EQ(record().status, Status::playing);
}

TEST_F(Adopting, OnlyAMemberTakesAndOnlyAGuestIsTaken) {
  Guest& admin = appoint("Root");
  Guest& member = enrol("Mia");
  EXPECT_EQ(adopt(connect(), connect()), "members_only");
  EXPECT_EQ(adopt(member, enrol("Ned")), "bad_token");
  EXPECT_EQ(ask(member, AdoptGuest{"made up"}), "bad_token");
  start_game();
  ASSERT_EQ(ask(admin, Moderate{.player = black->id(), .banned = true}), "ok");
  EXPECT_EQ(adopt(member, *black), "banned");
}

}  // namespace
}  // namespace othello::testing
