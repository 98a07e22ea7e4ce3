#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace protocol;
using namespace std::chrono_literals;
using enum OfferKind;
using Offers = World;

TEST_F(Offers, ADrawNeedsTheOtherPlayer) {
  start_game();
  EXPECT_EQ(ask(*white, Accept{about(draw)}), "not_allowed");
  ask(*black, Offer{about(draw)});
  EXPECT_EQ(white->room().offers[draw], Color::black);
  EXPECT_EQ(ask(*black, Accept{about(draw)}), "not_allowed");
  EXPECT_EQ(ask(connect(), Accept{about(draw)}), "not_a_player");
  EXPECT_EQ(ask(*white, Accept{about(draw)}), "ok");
  EXPECT_EQ(black->state().result, (Result{std::nullopt, Reason::agreement, {32, 32}}));
  EXPECT_FALSE(black->room().offers[draw]);
}

TEST_F(Offers, ADrawStandsUntilTheOpponentMoves) {
  start_game();
  ask(*black, Offer{about(draw)});
  play("f5");
  EXPECT_EQ(white->room().offers[draw], Color::black);
  play("d6");
  EXPECT_FALSE(white->room().offers[draw]);
}

TEST_F(Offers, CrossingDrawsAgreeButCrossingTakebacksDoNot) {
  start_game();
  play("f5d6");
  ask(*black, Offer{about(takeback)});
  EXPECT_EQ(ask(*white, Offer{about(takeback)}), "not_allowed");
  ask(*black, Offer{about(draw)});
  ask(*white, Offer{about(draw)});
  EXPECT_EQ(black->state().status, Status::finished);
}

TEST_F(Offers, RepeatsAreLimited) {
  start_game();
  for (int count = 0; count < 3; ++count) {
    EXPECT_EQ(ask(*black, Offer{about(draw)}), "ok");
    EXPECT_EQ(ask(*black, Offer{about(draw)}), "ok") << "resending is not a repeat";
    EXPECT_EQ(ask(count == 0 ? *black : *white, Decline{about(draw)}), "ok");
  }
  EXPECT_EQ(ask(*black, Offer{about(draw)}), "too_many_offers");
  EXPECT_EQ(ask(*white, Offer{about(draw)}), "ok");
}

TEST_F(Offers, AcceptedTakebacksAreNotLimited) {
  start_game();
  EXPECT_EQ(ask(*black, Offer{about(takeback)}), "not_allowed");
  for (int count = 0; count < 5; ++count) {
    play("f5");
    ask(*black, Offer{about(takeback)});
    EXPECT_EQ(ask(*white, Accept{about(takeback)}), "ok");
  }
  EXPECT_EQ(black->state().ply, 0);
  EXPECT_EQ(black->state().version, 12);
}

TEST_F(Offers, ATakebackLapsesWithAnyMove) {
  start_game();
  play("f5");
  ask(*black, Offer{about(takeback)});
  play("d6");
  EXPECT_EQ(ask(*white, Accept{about(takeback)}), "not_allowed");
}

TEST_F(Offers, ATakebackAcrossAPassRestoresTheSideAndTheClocks) {
  start_game(TimeControl{60s, 1s});
  std::vector<State> seen;
  for (const char* name : {"d3", "c3", "b3", "b2", "f5", "a3", "a1", "c1", "e3"}) {
    seen.push_back(white->state());
    wait(3s);
    play(name);
  }
  const auto take_back = [&](Guest& asker, Guest& other, std::size_t ply) {
    const std::int64_t version = asker.state().version;
    wait(2s);
    ask(asker, Offer{about(takeback)});
    ask(other, Accept{about(takeback)});
    State expected = seen.at(ply);
    expected.version = version + 1;
    EXPECT_EQ(write(asker.state()), write(expected));
  };
  take_back(*white, *black, 8);
  EXPECT_EQ(white->state().turn, Color::white);
  take_back(*black, *white, 6);
  EXPECT_EQ(white->state().turn, Color::black);
}

TEST_F(Offers, ARematchSwapsColoursAndKeepsTheSettings) {
  start_game(TimeControl{60s, 1s});
  EXPECT_EQ(ask(*white, Offer{about(rematch)}), "not_allowed");
  play(wipe_out);
  const std::int64_t version = white->state().version;
  const Guest& other_tab = reconnect(*white);
  ask(*white, Offer{about(rematch)});
  ask(*black, Accept{about(rematch)});

  const auto started = other_tab.last<GameStarted>();
  EXPECT_EQ(started.color, Color::black);
  EXPECT_EQ(black->last<GameStarted>().color, Color::white);
  EXPECT_EQ(black->room().rematch, started.game);
  EXPECT_EQ(black->state().version, version);
  EXPECT_EQ(ask(*white, Offer{about(rematch)}), "not_allowed");

  start();
  Guest& back = reconnect(*white);
  EXPECT_EQ(back.last<Welcome>().games, std::vector{started.game});
  ask(back, Join{{started.game}});
  EXPECT_EQ(back.room().players.white.value().name, "Boris");
  EXPECT_EQ(back.state().turn, Color::black);
  EXPECT_EQ(back.clock().left, (ByColor<Millis>{60s, 60s}));
}

TEST_F(Offers, ARematchLapsesWhenItsAskerLeavesButNotWithTheirConnection) {
  start_game();
  ask(*black, Resign{game});
  ask(*black, Offer{about(rematch)});
  disconnect(*black);
  EXPECT_EQ(white->room().offers[rematch], Color::black);
  Guest& back = reconnect(*black);
  ask(back, Join{game});
  ask(back, Leave{game});
  EXPECT_EQ(ask(*white, Accept{about(rematch)}), "not_allowed");
}

}  // namespace
}  // namespace othello::testing
