// Nobody gains by the engine, by their own bots, by a borrowed name, or by a code that they were not given.

#include <chrono>
#include <string>

#include <gtest/gtest.h>

#include "engine/rules/symmetry.hpp"
#include "tests/server/world.hpp"
#include "tests/support/games.hpp"

namespace othello::testing {
namespace {

using namespace std::chrono_literals;
using namespace protocol;

class Fairness : public World {
 protected:
  static constexpr const char* middle_game = "f5d6c3d3c4f4f6f3e6e7d7g6d8c5";

  Guest& bot_of(Guest& owner, const std::string& name) {
    EXPECT_EQ(ask(owner, CreateBot{name}), "ok");
    return connect({.token = owner.last<BotToken>().token});
  }
  std::string seat(Guest& first, Guest& second, bool is_rated = false) {
    black = &first;
    white = &second;
    ask(first, Create{.wanted = {.first = Color::black, .clock = TimeControl{5min}, .rated = is_rated},
                      .color = ColorChoice::black});
    game = {first.state().game};
    return ask(second, Join{game});
  }
  Game live() const { return store.games().find(game.game)->game; }
};

TEST_F(Fairness, TheEngineGivesNoHelpByAnyWayInOrOnAnyTurnOfTheBoard) {
  Guest& ann = enrol("Ann");
  Guest& bot = bot_of(ann, "Annbot");
  Guest& other = connect();
  ask(other, Create{});
  seat(ann, connect());
  play(middle_game);
  const Position position = live().position();
  for (unsigned symmetry = 0; symmetry < symmetries; ++symmetry) {
    const Position image{
        {{turned(position.board.discs.white, symmetry), turned(position.board.discs.black, symmetry)}},
        opponent(position.turn)};
    for (Guest* asker : {&ann, &bot, white}) {
      EXPECT_EQ(ask(*asker, Evaluate{image}), "not_allowed");
      EXPECT_EQ(ask(*asker, Create{.position = image, .computer = 8}), "not_allowed");
    }
  }
  EXPECT_EQ(ask(other, Create{.position = position, .computer = 8}), "ok");
  ask(ann, Resign{game});
  EXPECT_EQ(ask(bot, Create{.position = position, .computer = 8}), "ok");
}

TEST_F(Fairness, AnOwnerGetsNoHelpForTheirBotNorByRelayingMovesToTheComputer) {
  Guest& ann = enrol("Ann");
  seat(connect(), bot_of(ann, "Annbot"));
  play(middle_game);
  play("c6");
  EXPECT_EQ(ask(ann, Evaluate{live().position()}), "not_allowed");

  ASSERT_EQ(
      ask(ann, Create{.color = ColorChoice::black, .position = live().at_ply(14).position(), .computer = 1}),
      "ok");
  const AboutGame relay{ann.state().game};
  EXPECT_EQ(ask(ann, Move{relay, square("c6")}), "not_allowed");
  ask(*black, Resign{game});
  EXPECT_EQ(ask(ann, Move{relay, square("c6")}), "ok");
}

TEST_F(Fairness, AFinishedCopyOfALiveGameIsNotReviewed) {
  Guest& ann = connect();
  seat(ann, connect());
  play(middle_game);
  ask(ann, Resign{game});
  const GameCode copy = game.game;
  seat(ann, connect());
  play(middle_game);
  EXPECT_EQ(ask(ann, AskReview{.game = copy}), "not_allowed");
}

TEST_F(Fairness, GamesWithinOnePersonsBotsAreNeverRated) {
  Guest& ann = enrol("Ann");
  Guest& first = bot_of(ann, "First");
  Guest& second = bot_of(ann, "Second");
  const WantedTerms rated{.clock = TimeControl{5min}, .rated = true};
  for (Guest* asker : {&ann, &second}) {
    EXPECT_EQ(seat(*asker, first, /*is_rated=*/true), "not_allowed");
    EXPECT_EQ(ask(*asker, Challenge{rated, {}, first.id()}), "not_allowed");
    EXPECT_EQ(seat(*asker, first), "ok");
    ask(*asker, Seek{rated});
  }
  wait(2min);
  EXPECT_TRUE(ann.all<GameStarted>().empty());
  EXPECT_EQ(seat(enrol("Bo"), first, /*is_rated=*/true), "ok");
}

TEST_F(Fairness, ANameThatLooksLikeAMembersOrTheComputersIsRefused) {
  enrol("Alice");
  for (const char* name :
       {"AIice", "A1ice", "\u0410lice", "Computer, level 8", "C0mputer (level 3)", "The computer"}) {
    EXPECT_EQ(ask(open(), Hello{.name = name, .password = password, .registers = true}), "name_taken")
        << name;
    EXPECT_EQ(ask(open(), Hello{.name = name}), "name_taken") << name;
  }
  connect({.name = "Computer club"});
  const Guest& guest = connect({.name = "B0b"});
  enrol("Bob");
  EXPECT_EQ(guest.last<Renamed>().player.name, "B0b (guest)");
}

TEST_F(Fairness, AGuestCannotPassForTheirOpponent) {
  start_game();
  EXPECT_EQ(ask(*black, Rename{"WANDA"}), "name_taken");
  EXPECT_EQ(ask(open(), Hello{.name = "B0ris", .token = white->last<Welcome>().token}), "name_taken");
  seat(connect({.name = "Sam"}), connect({.name = "Sam"}));
  EXPECT_EQ(black->room().players.white.value().name, "Sam #" + white->id().text().substr(0, 4));
  EXPECT_EQ(ask(*black, Rename{black->room().players.white.value().name}), "name_taken");
}

TEST_F(Fairness, RenamingInHelloIsLimitedAcrossConnections) {
  start_game();
  const Hello as_opponent{.name = "Boris", .token = white->last<Welcome>().token};
  for (int count = 0; count < config.limits.actions_per_minute; ++count)
    ASSERT_EQ(ask(open(), as_opponent), "name_taken");
  EXPECT_EQ(ask(open(), as_opponent), "rate_limited");
  EXPECT_EQ(ask(open(), Hello{.name = "Wanda", .token = as_opponent.token}), "ok");
}

TEST_F(Fairness, AStrangerGetsOnlyTheMovesAndResultOfARatedGameByLink) {
  seat(enrol("Ann"), enrol("Bo"), /*is_rated=*/true);
  Guest& friend_with_link = connect();
  ask(friend_with_link, Watch{game});
  play("f5d6");
  ask(*black, Resign{game});
  ask(*black, Say{game, "Between us"});

  Guest& stranger = connect();
  EXPECT_EQ(ask(stranger, Watch{game}), "ok");
  EXPECT_EQ(stranger.news(), "joined room state");
  EXPECT_EQ(stranger.state().moves, "f5d6");
  EXPECT_EQ(ask(stranger, Say{game, "Hello"}), "not_allowed");
  stranger.news();
  ask(*white, Say{game, "Again?"});
  ask(*white, Offer{about(OfferKind::rematch)});
  ask(*black, Accept{about(OfferKind::rematch)});
  EXPECT_EQ(stranger.news(), "");
  ask(stranger, Watch{game});
  EXPECT_FALSE(stranger.room().rematch);
  EXPECT_TRUE(friend_with_link.room().rematch);
  EXPECT_EQ(friend_with_link.all<Chat>().size(), 2U);
}

}  // namespace
}  // namespace othello::testing
