// What the programs' own tests cannot bring about, since `othello bot` grants no takeback.

#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/bridge/codingame.hpp"

namespace othello::bridge {
namespace {

using testing::ElementsAre;

/// An expert that plays its first legal move, and logs its id and what it hears of the opponent.
constexpr const char* shell_expert = R"(read id; read size; echo "id $id" >&2; first=EXPERT
  while for row in 1 2 3 4 5 6 7 8; do read row; done; do
    [ "$first" ] || { read since; echo "$since" >&2; }
    read count; read move
    while [ $((count -= 1)) -gt 0 ]; do read other; done
    echo $first $move; first=
  done)";

Game after(std::string_view moves) {
  Game game(Position::standard(Color::black));
  for (; !moves.empty(); moves.remove_prefix(2))
    EXPECT_TRUE(game.play(Square::parse(moves.substr(0, 2)).value_or(Square())));
  return game;
}

TEST(CodinGame, AProgramThatCannotBeToldWhatHappenedStartsAfresh) {
  std::vector<std::string> log;
  const auto player = start_engine({.command = shell_expert,
                                    .protocol = Protocol::codingame,
                                    .on_log = [&](const std::string& line) { log.push_back(line); }});
  const auto move_after = [&](std::string_view moves) {
    return player->choose(1, after(moves), {}).value_or(Square()).text();
  };
  EXPECT_EQ(move_after(""), "d3");
  EXPECT_EQ(move_after("d3c5"), "b6");
  // A takeback, the same question again, and a move that was made for it.
  EXPECT_EQ(move_after("d3e3"), "f2");
  EXPECT_EQ(move_after("d3e3"), "f2");
  EXPECT_EQ(move_after("d3e3f2c3"), "b3");
  std::ignore = move_after("d3e3f2c3b3e2f3c5");
  player->end_game(1);
  EXPECT_THAT(log, ElementsAre("id 0", "c5;", "id 0", "id 0", "c3;", "id 0"));
}

TEST(CodinGame, RepliesAreReadAsItsRefereeReadsThem) {
  for (const char* line : {"d3", " d3\r", "d3 MSG an expert move", "d3MSG", "d3 msg e4"}) {
    EXPECT_EQ(CodinGameReply::read(line).move, "d3") << line;
    EXPECT_FALSE(CodinGameReply::read(line).is_expert) << line;
  }
  EXPECT_EQ(CodinGameReply::read("EXPERT  D3 MSG hi").move, "D3");
  EXPECT_TRUE(CodinGameReply::read("EXPERT  D3 MSG hi").is_expert);
  EXPECT_EQ(CodinGameReply::read("d3 e4").move, "d3 e4");
}

}  // namespace
}  // namespace othello::bridge
