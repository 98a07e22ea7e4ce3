#include <chrono>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "tests/server/slow/slow_world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;
using ports::Delivery;
using std::chrono::days;

/// White's device is subscribed as "white".
class Notifications : public SlowWorld {
 protected:
  void SetUp() override {
    SlowWorld::SetUp();
    subscribe(*white, "white");
  }

  void subscribe(Guest& guest, const std::string& endpoint) {
    EXPECT_EQ(ask(guest, SubscribePush{endpoint}), "ok");
  }
  void look_away() { ask(*white, FocusGame{game, false}); }

  /// Accepts all that is due, and gives it as "endpoint:kind endpoint:kind".
  std::string pushed(const Delivery& answer = {Delivery::Status::accepted}) {
    std::string text;
    for (wait(100ms); !notifier.under_way.empty(); wait(100ms)) {
      const ports::Push push = notifier.finish(answer);
      last = nlohmann::json::parse(push.text);
      text += (text.empty() ? "" : " ") + push.to.endpoint + ":" + last.at("kind").get<std::string>();
    }
    return text;
  }

  /// Whether a challenge from a new member reaches any device.
  bool reaches_a_device() {
    ask(enrol("Caller " + std::to_string(++callers_)), Challenge{slow(days(1)), "Wanda"});
    return !pushed().empty();
  }

  nlohmann::json last;

 private:
  int callers_ = 0;
};

TEST_F(Notifications, AMoveIsToldOnlyToAPlayerWhoIsNotLookingAtThatGame) {
  start_with({Color::black});
  play("f5d6");
  EXPECT_EQ(pushed(), "");
  look_away();
  ask(*white, Focus{true});
  play("c3");
  EXPECT_EQ(pushed(), "white:move");
  EXPECT_EQ(last["square"], "c3");
  EXPECT_EQ(last["waiting"], 1);

  Guest& desk = reconnect(*white);
  ask(desk, Join{game});
  play("d3c4");
  EXPECT_EQ(pushed(), "");
  disconnect(desk);
  ask(reconnect(*white), Join{game, false});
  play("f4c5");
  EXPECT_EQ(pushed(), "white:move");
}

TEST_F(Notifications, ItIsStoredWithItsCauseAndNeverWithout) {
  start_with(slow(days(1)));
  look_away();
  disk = Disk::full;
  move(*black, "f5");
  disk = Disk::fine;
  wait(5s);
  EXPECT_EQ(pushed(), "");
  send(*black, Move{game, square("f5")});
  store.finish_write(FakeStore::Fate::stored);
  start();
  EXPECT_EQ(pushed(), "white:move");
  start();
  EXPECT_EQ(pushed(), "");
}

TEST_F(Notifications, RemindersComeOnceEachAndWaitForAVacation) {
  start_with(slow(26h));
  play("f5");
  disconnect(*black);
  look_away();
  pass(119min);
  EXPECT_EQ(pushed(), "");
  pass(2min);
  EXPECT_EQ(pushed(), "white:day_left");
  ask(*white, AskVacation{1});
  start();
  pass(24h + 22h + 58min);
  EXPECT_EQ(pushed(), "");
  pass(2min);
  EXPECT_EQ(pushed(), "white:hour_left");
  pass(1h);
  EXPECT_EQ(pushed(), "white:end");
}

TEST_F(Notifications, NoReminderComesTogetherWithTheTurn) {
  for (const Millis time_for_a_move : {Millis(1h), Millis(24h)}) {
    start_with(slow(time_for_a_move));
    look_away();
    play("f5");
    EXPECT_EQ(pushed(), "white:move");
    pass(10min);
    EXPECT_EQ(pushed(), "");
  }
}

TEST_F(Notifications, NobodyIsToldOfTheirOwnDeedOrOfAMoveThatIsAnswered) {
  start_with(slow(days(1)));
  ask(*white, SetConditionalMoves{game, {"f5d6"}});
  look_away();
  play("f5");
  ask(*white, Resign{game});
  EXPECT_EQ(pushed(), "");
}

TEST_F(Notifications, AChallengeOrAStartIsNotToldToWhoeverLooksAtTheSite) {
  ask(*white, Focus{true});
  EXPECT_FALSE(reaches_a_device());
  ask(*black, Challenge{{}, "Wanda"});
  EXPECT_EQ(pushed(), "");
  ask(*white, Focus{false});
  ask(connect({.name = "Gus"}), Challenge{{}, "Wanda"});
  EXPECT_EQ(pushed(), "white:challenge");
  EXPECT_EQ(last["opponent"]["name"], "Gus");

  ask(*white, Challenge{slow(days(1)), "Boris"});
  ask(*black, AcceptChallenge{black->last<ChallengeNews>().challenge});
  EXPECT_EQ(pushed(), "white:start");
}

TEST_F(Notifications, AChallengeThatHasEndedIsNotToldOnARetry) {
  ask(*white, Focus{false});
  const auto fail_once = [&](const Challenge& challenge) {
    ask(*black, challenge);
    EXPECT_EQ(pushed({Delivery::Status::failed}), "white:challenge");
  };
  for (const Challenge& challenge : {Challenge{{}, "Wanda"}, Challenge{slow(days(1)), "Wanda"}}) {
    fail_once(challenge);
    wait(5s);
    EXPECT_EQ(pushed(), "white:challenge");
    for (Guest* ender : {&*black, &*white}) {
      fail_once(challenge);
      EXPECT_EQ(ask(*ender, DeclineChallenge{black->last<ChallengeNews>().challenge}), "ok");
      wait(5s);
      EXPECT_EQ(pushed(), "");
    }
  }
}

TEST_F(Notifications, AnInvitationAndTheStartOfAllGamesAreOneEach) {
  CreateTournament league{slow(days(1)), "League", System::double_round_robin};
  league.all_at_once = true;
  ask(*black, league);
  const AboutTournament event{black->last<TournamentNews>().tournament};
  ask(*black, AddEntrants{event, {{"@Wanda"}, {"@Boris"}}});
  EXPECT_EQ(pushed(), "white:invitation");
  EXPECT_EQ(last["title"], "League");
  ask(*white, Enter{event});
  ask(*black, DirectTournament{event, DirectorAction::start});
  EXPECT_EQ(pushed(), "white:start");
  EXPECT_EQ(last["path"], "/t/" + event.tournament.text());
}

TEST_F(Notifications, EachDeviceChoosesItsKinds) {
  ask(*white, SubscribePush{.endpoint = "white", .kinds = std::vector{NotificationKind::move}});
  subscribe(*white, "phone");
  ask(*white, Create{.wanted = slow(days(1)), .color = ColorChoice::black});
  game = {white->state().game};
  disconnect(*white);
  ask(*black, Join{game});
  EXPECT_EQ(pushed(), "phone:start white:move");
  ask(*black, Resign{game});
  EXPECT_EQ(pushed(), "phone:end");
}

TEST_F(Notifications, RetriesBackOffAndObeyTheService) {
  start_with(slow(days(3)));
  look_away();
  play("f5");
  EXPECT_EQ(pushed({}), "white:move");
  for (const Millis pause : {2s, 4s, 8s}) {
    wait(pause - 500ms);
    EXPECT_TRUE(notifier.under_way.empty());
    wait(1500ms);
    EXPECT_EQ(pushed({.retry_after = pause == 8s ? 10min : 0min}), "white:move");
  }
  pass(9min);
  EXPECT_EQ(pushed(), "");
  pass(2min);
  EXPECT_EQ(pushed(), "white:move");
}

TEST_F(Notifications, OneThatIsNoLongerTrueIsDroppedAndALaterOneIsNotLost) {
  start_with(slow(days(3)));
  look_away();
  play("f5");
  EXPECT_EQ(pushed({}), "white:move");
  play("d6");
  wait(5s);
  EXPECT_EQ(pushed(), "");

  play("c3");
  wait(100ms);
  ask(*black, Resign{game});
  EXPECT_EQ(pushed(), "white:move white:end");
}

TEST_F(Notifications, ASubscriptionEndsWhenTheServiceSaysSo) {
  ask(*black, Challenge{slow(days(1)), "Wanda"});
  EXPECT_EQ(pushed({Delivery::Status::refused}), "white:challenge");
  ask(*black, Challenge{slow(days(1)), "Wanda"});
  EXPECT_EQ(pushed({Delivery::Status::gone}), "white:challenge");
  EXPECT_FALSE(reaches_a_device());
}

TEST_F(Notifications, LoggingOutEndsThatDevicesAlone) {
  subscribe(log_in("Wanda"), "phone");
  ask(*black, Challenge{slow(days(1)), "Wanda"});
  ask(*white, LogOut{});
  EXPECT_EQ(pushed(), "phone:challenge");
  ask(log_in("Wanda"), ChangePassword{password, "battery staple"});
  EXPECT_FALSE(reaches_a_device());
}

TEST_F(Notifications, ABanEndsThemForGood) {
  Guest& admin = appoint("Root");
  ask(admin, Moderate{.player = white->id(), .banned = true});
  ask(admin, Moderate{.player = white->id(), .banned = false});
  EXPECT_FALSE(reaches_a_device());
}

TEST_F(Notifications, OnlyItsPlayerUnsubscribesADeviceButTheNextOneTakesIt) {
  ask(*black, UnsubscribePush{"white"});
  EXPECT_TRUE(reaches_a_device());
  ask(*black, Challenge{slow(days(1)), "Wanda"});
  subscribe(*black, "white");
  EXPECT_EQ(pushed(), "");
  subscribe(*white, "white");
  ask(*white, UnsubscribePush{"white"});
  EXPECT_FALSE(reaches_a_device());
}

TEST_F(Notifications, APlayerHasTenDevices) {
  for (int number = 0; number < 10; ++number) {
    wait(50ms);
    subscribe(*white, std::to_string(number));
  }
  ask(*black, Challenge{slow(days(1)), "Wanda"});
  const std::string all = pushed();
  EXPECT_EQ(std::ranges::count(all, ':'), 10);
  EXPECT_EQ(all.find("white"), std::string::npos);
}

}  // namespace
}  // namespace othello::testing
