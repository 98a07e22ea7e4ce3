#include <array>
#include <chrono>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

TEST(Glicko, GivesGlickmansExample) {
  const std::vector<accounts::Encounter> games{{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
  const accounts::Rating rating = after_period({1500, 200, 0.06}, games);
  EXPECT_NEAR(rating.value, 1464.05, 0.005);
  EXPECT_NEAR(rating.deviation, 151.52, 0.005);
  EXPECT_NEAR(rating.volatility, 0.05999, 0.00001);
}

TEST(Glicko, StaysInRangeThroughEndlessUpsets) {
  accounts::Rating rating;
  for (int game = 0; game < 5000; ++game) {
    const bool wins = game / 500 % 2 == 0;
    rating =
        after_period(rating, std::array{accounts::Encounter{{wins ? 4000.0 : 100.0, 40}, wins ? 1.0 : 0.0}});
    ASSERT_TRUE(rating.value >= 100 && rating.value <= 4000 && rating.deviation <= 350) << game;
  }
}

TEST(Glicko, RestWidensTheDeviationUpToANewcomers) {
  EXPECT_NEAR(accounts::after_rest({1800, 200, 0.06}, 1).deviation, 200.27, 0.005);
  EXPECT_EQ(accounts::after_rest({1800, 60, 0.06}, 100'000), (accounts::Rating{1800, 350, 0.06}));
}

class Rated : public World {
 protected:
  void SetUp() override {
    black = &enrol("Boris");
    white = &enrol("Wanda");
  }

  void start_rated() {
    ASSERT_EQ(ask(*black, Create{.wanted = {.first = Color::black, .clock = clock, .rated = true},
                                 .color = ColorChoice::black}),
              "ok");
    game = {black->state().game};
    ASSERT_EQ(ask(*white, Join{game}), "ok");
  }

  Profile profile(const std::string& name) {
    Guest& visitor = connect();
    ask(visitor, AskProfile{name});
    return visitor.last<Profile>();
  }

  TimeControl clock{1min};
};

TEST_F(Rated, AResultChangesBothRatingsAndIsShownEverywhere) {
  start_rated();
  play("f5d6");
  EXPECT_EQ(ask(*black, Offer{about(OfferKind::takeback)}), "not_allowed");
  wait(61s);
  EXPECT_EQ(white->room().rating_changes, (ByColor<RatingChange>{{1500, 1338}, {1500, 1662}}));
  EXPECT_EQ(white->last<AccountNews>().player.member.value(), (Membership{1662, true, false}));
  EXPECT_EQ(profile("wanda").history.at(0).rating, 1662);

  ask(*black, Offer{about(OfferKind::rematch)});
  ask(*white, Accept{about(OfferKind::rematch)});
  game = {white->last<GameStarted>().game};
  ask(*black, Join{game});
  ask(*black, Offer{about(OfferKind::draw)});
  ask(*white, Accept{about(OfferKind::draw)});
  EXPECT_EQ(profile("Wanda").tally, (Tally{1, 1, 0}));
  EXPECT_LT(profile("Wanda").history.at(1).rating, 1662);
}

TEST_F(Rated, NeedsTwoMembersAClockAndTheUsualStart) {
  EXPECT_EQ(ask(*black, Create{.wanted = {.rated = true}}), "bad_message");
  EXPECT_EQ(ask(*black, Create{.wanted = {.clock = clock, .rated = true}, .computer = 1}), "bad_message");
  EXPECT_EQ(ask(*black, Create{.wanted = {.clock = clock, .rated = true},
                               .position = Position::standard(Color::black)}),
            "bad_message");
  ask(*black, Create{.wanted = {.clock = clock, .rated = true}});
  EXPECT_EQ(ask(connect(), Join{{black->state().game}}), "members_only");
}

TEST_F(Rated, AnAbortedGameCountsForNothingAndAPrivateOneStaysOffTheProfile) {
  start_rated();
  ask(*black, Abort{game});
  ask(*black, Create{});
  game = {black->state().game};
  ask(*white, Join{game});
  ask(*white, Resign{game});
  EXPECT_EQ(profile("Boris").tally.games(), 0);
  EXPECT_TRUE(profile("Boris").games.empty());
}

TEST_F(Rated, CountsOnceWhateverBecameOfTheCommit) {
  int games = 0;
  for (const auto fate : {FakeStore::Fate::lost, FakeStore::Fate::stored_but_reported_failed}) {
    start_rated();
    disk = Disk::full;
    fate_when_full = fate;
    EXPECT_EQ(ask(*black, Resign{game}), "unavailable");
    disk = Disk::fine;
    wait(3s);
    ask(*black, Resign{game});
    EXPECT_EQ(profile("Wanda").tally.wins, ++games);
    EXPECT_EQ(white->room().rating_changes.value().white.after, profile("Wanda").history.back().rating);
  }
  for (const std::size_t reaches_disk : {0U, 1U}) {
    start_rated();
    disk = Disk::hung;
    ask(*black, Resign{game});
    store.crash(reaches_disk);
    disk = Disk::fine;
    start();
    black = &reconnect(*black);
    white = &reconnect(*white);
    ask(*black, Resign{game});
    EXPECT_EQ(profile("Wanda").tally.wins, ++games);
  }
}

TEST_F(Rated, AProfileComesInPagesAndStopsBeingProvisional) {
  for (int count = 0; count < 20; ++count) {
    start_rated();
    ask(count % 2 == 0 ? *black : *white, Resign{game});
  }
  const Profile first = profile("Boris");
  EXPECT_FALSE(first.player.member.value().is_provisional);
  ask(*white, AskProfile{"Boris", first.next});
  EXPECT_EQ(first.games.size() + white->last<Profile>().games.size(), 20U);
  EXPECT_FALSE(white->last<Profile>().next);
}

TEST_F(Rated, EachWholeWeekWithoutAGameIsAPeriodOfRest) {
  const auto stored = [&](const Guest* guest) {
    accounts::Rating rating;
    store.amend([&](const ports::Tables& tables) {
      rating = tables.accounts->find(guest->id()).value().as_member().live.rating;
    });
    return rating;
  };
  const auto black_loses = [&] {
    start_rated();
    ASSERT_EQ(ask(*black, Resign{game}), "ok");
  };
  black_loses();
  for (const auto& [days, periods] : {std::pair{6, 0}, {7, 1}, {20, 2}, {365, 52}}) {
    const accounts::Encounter loss{accounts::after_rest(stored(white), periods), 0};
    const auto expected = after_period(accounts::after_rest(stored(black), periods), {&loss, 1});
    jump(std::chrono::days(days));
    black_loses();
    EXPECT_DOUBLE_EQ(stored(black).deviation, expected.deviation) << days;
    EXPECT_DOUBLE_EQ(stored(black).value, expected.value) << days;
  }
}

}  // namespace
}  // namespace othello::testing
