#include <chrono>
#include <functional>
#include <string>

#include <gtest/gtest.h>

#include "tests/server/world.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Pairing : public World {
 protected:
  Guest& rated(const std::string& name, double rating) {
    const PlayerId id = enrol(name).id();
    store.amend([&](ports::Tables& tables) {
      accounts::Account account = *services::member_with(*tables.accounts, id);
      account.as_member().live.rating = {rating, 60};
      tables.accounts->save_rating(account, accounts::Pool::live);
    });
    return log_in(name);
  }

  void pair_guests() {
    Guest& one = connect();
    Guest& other = connect();
    ask(one, blitz);
    ask(other, blitz);
    const auto started = one.last<GameStarted>();
    game = {started.game};
    black = started.color == Color::black ? &one : &other;
    white = started.color == Color::black ? &other : &one;
  }

  Status status() const { return store.games().find(game.game)->status; }
  static bool is_paired(const Guest& guest) { return !guest.all<GameStarted>().empty(); }

  Seek blitz{{.first = Color::black, .clock = TimeControl{3min}}};
};

TEST_F(Pairing, OnlyTheSameTermsAndKindAreMatched) {
  Guest& owner = enrol("Ann");
  ask(owner, CreateBot{"Bot"});
  ask(connect({.token = owner.last<BotToken>().token}), blitz);
  ask(owner, Seek{{.first = Color::black, .clock = blitz.clock, .rated = true}});
  ask(connect(), Seek{{.clock = blitz.clock}});
  ask(connect(), Seek{{.first = Color::black, .clock = TimeControl{3min, 2s}}});
  ask(connect(), Seek{{.first = Color::black, .clock = blitz.clock, .balanced = true}});
  Guest& first = connect();
  ask(first, blitz);
  ask(reconnect(first), blitz);
  EXPECT_FALSE(first.last<Seeking>().terms);
  wait(40s);
  EXPECT_EQ(server().games_in_memory(), 0U);
  Guest& second = connect();
  ask(second, Seek{{.first = Color::black, .clock = TimeControl{3min, 0s}}});
  EXPECT_EQ(second.last<GameStarted>().game, first.last<GameStarted>().game);
  EXPECT_NE(second.last<GameStarted>().color, first.last<GameStarted>().color);
}

TEST_F(Pairing, TheWindowWidensAndTheNearestIsChosen) {
  Guest& middle = rated("Middle", 1500);
  Guest& low = rated("Low", 1210);
  Guest& high = rated("High", 1750);
  for (Guest* each : {&middle, &low, &high}) ask(*each, blitz);
  wait(9s);
  EXPECT_EQ(middle.last<Seeking>().window, 200);
  EXPECT_FALSE(is_paired(middle));
  wait(2s);
  EXPECT_EQ(middle.last<GameStarted>().game, high.last<GameStarted>().game);
  EXPECT_FALSE(low.last<Seeking>().computer);
  wait(20s);
  EXPECT_EQ(low.last<Seeking>().computer, 1);
  EXPECT_FALSE(low.last<Seeking>().window);
}

TEST_F(Pairing, ASeekEndsWithItsConnectionAndOutlastsAFailedCommit) {
  Guest& gone = connect();
  ask(gone, blitz);
  disconnect(gone);
  Guest& cancelled = connect();
  ask(cancelled, blitz);
  ask(cancelled, CancelSeek{});
  Guest& one = connect();
  ask(one, blitz);
  disk = Disk::full;
  ask(connect(), blitz);
  wait(3s);
  EXPECT_FALSE(is_paired(one));
  disk = Disk::fine;
  wait(3s);
  EXPECT_TRUE(is_paired(one));
  EXPECT_FALSE(is_paired(cancelled));
}

TEST_F(Pairing, EachPlayerHasThirtySecondsForTheFirstMove) {
  pair_guests();
  wait(29s);
  play("f5");
  ask(*white, Join{game});
  EXPECT_EQ(white->room().first_move.value().by, Color::white);
  EXPECT_EQ(white->room().first_move.value().in, 30s);
  wait(29s);
  EXPECT_EQ(status(), Status::playing);
  wait(1s);
  EXPECT_EQ(white->state().status, Status::aborted);

  pair_guests();
  ask(*white, Join{game});
  play("f5d6");
  EXPECT_FALSE(white->room().first_move);
  wait(40s);
  EXPECT_EQ(status(), Status::playing);
}

TEST_F(Pairing, TheThirtySecondsStartAfreshAfterARestart) {
  pair_guests();
  wait(20s);
  start();
  wait(29s);
  EXPECT_EQ(status(), Status::playing);
  wait(1s);
  EXPECT_EQ(status(), Status::aborted);
}

TEST_F(Pairing, AChallengeIsAcceptedOnceAndOnlyByItsTarget) {
  Guest& ann = enrol("Ann");
  Guest& bob = enrol("Bob");
  EXPECT_EQ(ask(ann, Challenge{.name = "Nobody"}), "no_such_player");
  EXPECT_EQ(ask(ann, Challenge{.name = "Ann"}), "not_allowed");
  const WantedTerms terms{.clock = blitz.clock, .rated = true};
  EXPECT_EQ(ask(ann, Challenge{terms, {}, connect().id()}), "members_only");
  EXPECT_EQ(ask(ann, Challenge{terms, "BOB", {}, ColorChoice::white}), "ok");
  const ChallengeId id = reconnect(bob).last<ChallengeNews>().challenge;
  EXPECT_EQ(ask(ann, AcceptChallenge{id}), "not_allowed");
  EXPECT_EQ(ask(connect(), DeclineChallenge{id}), "not_allowed");
  EXPECT_EQ(ask(bob, AcceptChallenge{id}), "ok");
  EXPECT_EQ(ask(bob, AcceptChallenge{id}), "not_allowed");
  EXPECT_EQ(ann.last<GameStarted>().color, Color::white);
  EXPECT_TRUE(store.games().find(bob.last<GameStarted>().game)->terms.is_rated);
}

TEST_F(Pairing, AChallengeEndsInEveryWay) {
  config.limits.challenges_per_player = 1;
  Guest& ann = connect();
  Guest& bob = connect();
  const auto after = [&](const std::function<void(ChallengeId)>& ending) {
    EXPECT_EQ(ask(ann, Challenge{.player = bob.id()}), "ok");
    EXPECT_EQ(ask(ann, Challenge{.player = connect().id()}), "rate_limited");
    ending(bob.last<ChallengeNews>().challenge);
    return word(bob.last<ChallengeNews>().status);
  };
  EXPECT_EQ(after([&](ChallengeId id) { ask(bob, DeclineChallenge{id}); }), "declined");
  EXPECT_EQ(after([&](ChallengeId id) { ask(ann, DeclineChallenge{id}); }), "withdrawn");
  EXPECT_EQ(after([&](ChallengeId /*id*/) { wait(5min); }), "expired");
  const auto leave = [&](ChallengeId /*id*/) {
    disconnect(ann);
    wait(6s);
  };
  EXPECT_EQ(after(leave), "withdrawn");
}

TEST_F(Pairing, AChallengeOutlastsAReload) {
  Guest& ann = connect();
  Guest& bob = connect();
  ask(ann, Challenge{.player = bob.id()});
  disconnect(ann);
  wait(3s);
  const Guest& back = reconnect(ann);
  wait(1min);
  EXPECT_EQ(word(back.last<ChallengeNews>().status), "open");
  EXPECT_EQ(ask(bob, AcceptChallenge{bob.last<ChallengeNews>().challenge}), "ok");
  EXPECT_TRUE(is_paired(back));
}

TEST_F(Pairing, AGameThatStartsWithdrawsItsPlayersChallengesAndSeeks) {
  Guest& ann = connect();
  Guest& bob = connect();
  Guest& cyd = connect();
  ask(ann, blitz);
  ask(ann, Challenge{.player = bob.id()});
  ask(ann, Challenge{.player = cyd.id()});
  // The second answer comes while the first game is still being stored.
  const std::size_t before = cyd.received.size();
  send(bob, AcceptChallenge{bob.last<ChallengeNews>().challenge});
  send(cyd, AcceptChallenge{cyd.last<ChallengeNews>().challenge});
  settle();
  EXPECT_EQ(cyd.reply_since(before), "not_allowed");
  EXPECT_EQ(word(cyd.last<ChallengeNews>().status), "withdrawn");
  EXPECT_FALSE(ann.last<Seeking>().terms);
  ask(cyd, blitz);
  wait(40s);
  EXPECT_EQ(ann.all<GameStarted>().size(), 1U);
}

TEST_F(Pairing, SoDoesAFriendWhoFollowsALink) {
  Guest& ann = connect();
  ask(ann, Create{});
  ask(ann, blitz);
  ask(connect(), Join{{ann.last<Joined>().game}});
  EXPECT_FALSE(ann.last<Seeking>().terms);
}

TEST_F(Pairing, ABotKeepsItsChallengesWhileItPlays) {
  Guest& owner = enrol("Ann");
  ask(owner, CreateBot{"Bot"});
  Guest& bot = connect({.token = owner.last<BotToken>().token});
  Guest& bob = connect();
  Guest& cyd = connect();
  for (const Guest* each : {&bob, &cyd}) ask(bot, Challenge{.player = each->id()});
  for (Guest* each : {&bob, &cyd})
    EXPECT_EQ(ask(*each, AcceptChallenge{each->last<ChallengeNews>().challenge}), "ok");
  EXPECT_EQ(bot.all<GameStarted>().size(), 2U);
}

}  // namespace
}  // namespace othello::testing
