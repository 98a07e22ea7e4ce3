#include <fmt/format.h>

#include "engine/records/file.hpp"
#include "tests/engine/records/reading.hpp"
#include "tests/support/scratch.hpp"

namespace othello::records {
namespace {

using namespace std::chrono_literals;

TEST(Ggf, ReadsAnArchiveLineWithTwoGames) {
  const auto records = read_all(
      "2 "
      "(;GM[Othello]DT[947375357]PB[a+]PW[b\\]RB[1720.5]TI[5:00/0:02/2:00]TY[s8]RE[-64.000:r]KB[a1]B[F5/1.0/"
      "3.5]W[d6];)"
      "(;gm[othello]re[-127.000]b[f5];)");
  ASSERT_EQ(records.size(), 2U);
  EXPECT_EQ(records[0], (Record{.game = testing::black_first("f5d6"),
                                .names = {"a+", "b\\"},
                                .ratings = {1720.5, std::nullopt},
                                .date = "2000-01-08",
                                .utc_time = "23:49:17",
                                .clock = TimeControl{5min, 2s},
                                .time_left = {298'500ms, 302s},
                                .result = Result::declared(Color::white, Reason::resignation),
                                .recorded_result = "-64.000:r"}));
  EXPECT_EQ(records[1].result, std::nullopt);
}

TEST(Ggf, NamesWhatItCannotReadAndGoesOn) {
  EXPECT_THAT(
      outline("(;GM[Othello]TY[10]B[g6];)\n(;GM[Othello]TY[8a];)\n(;GM[Othello]TY[88];)\n(;GM[Chess];)\n"
              "(;GM[Othello]BO[8 --- *];)\n(;GM[Othello]B[f5]B[d6];)\n(;GM[Othello]B[f5]W[d\n"
              "(;GM[Othello]B[f5]W d6]B[c3];)\n(;GM[Othello]B[f5];)\n(;GM[Othello]B[f5]"),
      ElementsAre(HasSubstr("10x10"), HasSubstr("anti-Othello"), HasSubstr("octagonal"), HasSubstr("Chess"),
                  HasSubstr("BO must"), "game 6 (line 6), move 2: Black plays d6, but it is White's turn",
                  HasSubstr("cut off"), HasSubstr("has no value"), "f5",
                  HasSubstr("game 10 (line 10): the record is cut")));
}

TEST(Sgf, FollowsTheMainLineInEitherSpelling) {
  const Record record = read_one(
      "(\n;GaMe[2]CA[Shift_JIS]PB[\x88\xe4\x8f\xe3]C[(;GM[2\\]) "
      ";B[aa\\]]RE[W+T];B[fe](;W[d6];B[cc](;W[dc])(;W[aa]))(;W[f4]))");
  EXPECT_EQ(record.game.transcript(), "f5d6c3d3");
  EXPECT_EQ(record.names.black, "井上");
  EXPECT_EQ(record.result, Result::declared(Color::white, Reason::timeout));
}

TEST(Sgf, ReadsASetUpAndTrustsTheBoardOverTheResult) {
  const Record record = read_one("(;GM[2]AW[aa]AB[ba:ca]PL[B]RE[B+4];B[];W[da])");
  EXPECT_EQ(record.result, (Result{Color::white, Reason::wipeout, {0, 64}}));
  EXPECT_EQ(record.recorded_result, "B+4");
}

TEST(Sgf, NamesWhatItCannotRead) {
  EXPECT_THAT(
      outline("(;GM[1]SZ[19])(;GM[2]SZ[10])(;GM[2];B[fe];AB[aa])(;GM[2];B[zz])(;GM[2];B[fe](;GM[2];W[e3])"),
      ElementsAre(HasSubstr("Go"), HasSubstr("10x10"), HasSubstr("middle"), HasSubstr("not a move"),
                  HasSubstr("cut off"), "e3"));
}

TEST(Pgn, ReadsTheDialects) {
  const auto records = read_all(
      "Club games\r\n[Event \"Parties du \"Coq\" - été\"]\r\n[Result \"40-24\"]\r\n1. F5 D6\r\n3. "
      "C3\r\n\r\n"
      "Round two\n[Event \"?\"]\n\n[Date \"2024.03.??\"]\n\n"
      "[Event \"x\"] [Black \"C:\\\"]\n\n1. f5!? {a\n\nb} (1. d3 {)} c3) 1... $2 f6 ; e6 is usual\n0-1\n"
      "[Variant \"xot\"] f5; f4 *");
  ASSERT_EQ(records.size(), 4U);
  EXPECT_EQ(records[0].event, "Parties du \"Coq\" - été");
  EXPECT_EQ(records[0].game.transcript(), "f5d6c3");
  EXPECT_EQ(records[0].result, (Result{Color::black, Reason::other, {40, 24}}));
  EXPECT_EQ(records[1].date, "2024-03");
  EXPECT_EQ(records[2].names.black, "C:\\");
  EXPECT_EQ(records[2].game.transcript(), "f5f6");
  EXPECT_EQ(records[2].result, std::nullopt);
  EXPECT_EQ(records[2].recorded_result, "0-1");
  EXPECT_EQ(records[3].game.transcript(), "f5f4");
}

TEST(Pgn, NamesWhatItCannotReadAndGoesOn) {
  EXPECT_THAT(
      outline("[Variant \"Grand Othello\"]\n1. g6\n\n[A \"\"]\n1. f5 Nf6\n2. c3 d3\n\n[A \"b\n1. f5\n\n"
              "[A \"\"]\n1. f5 {oh\n[A \"\"]\n1. f5 d6"),
      ElementsAre(HasSubstr("variant \"Grand Othello\""), R"(game 2 (line 4), move 2: "Nf6" is not a move)",
                  HasSubstr("not closed"), HasSubstr("never closed"), "f5d6"));
}

TEST(Json, ReadsLinesOrAnArray) {
  EXPECT_THAT(outline("[\n  {\n    \"moves\": \"f5\"\n  },{\"moves\":\"e3\"}\n]"), ElementsAre("f5", "e3"));
  EXPECT_THAT(outline("{\"moves\":\"f5\n{\"move\":[]}\n{\"moves\":\"\",\"black\":1}\n{\"moves\":\"f5\"}"),
              ElementsAre(HasSubstr("cut off"), HasSubstr("not a game"), HasSubstr("should be text"), "f5"));
}

TEST(Json, ReadsOthelloQuest) {
  const auto quest = [](const std::string& position) {
    return R"({"gtype":"reversix","created":"2025-08-02T11:24:07.512Z","players":[{"id":"a","name":"Ann","oldR":1712.4},)"
           R"({"name":"Bo"}],"position":{)" +
           position + "}}";
  };
  EXPECT_EQ(read_one(quest(R"("startPos":"f5d6","moves":[{"m":"c3","t":400},{"t":9,"s":"LOSE:RESIGN"}])")),
            (Record{.game = testing::black_first("f5d6c3"),
                    .names = {"Ann", "Bo"},
                    .ratings = {1712.4, std::nullopt},
                    .date = "2025-08-02",
                    .utc_time = "11:24:07",
                    .result = Result::declared(Color::black, Reason::resignation),
                    .recorded_result = "LOSE:RESIGN",
                    .opening_plies = 2}));
  EXPECT_EQ(read_one(quest(R"("moves":[{"m":"f5"},{"m":"d6"},{"s":"LOSE:TIMEUP"}])")).result,
            Result::declared(Color::white, Reason::timeout));
  const std::string to_a_pass =
      R"("startPos":")" + std::string(testing::until_a_pass) + R"(","moves":[{"m":"-"},)";
  EXPECT_EQ(read_one(quest(to_a_pass + R"({"m":"e3"}])")).game.ply(), 9);
  EXPECT_EQ(read_one(quest(to_a_pass + R"({"s":"WIN:DISCONNECT"}])")).result,
            Result::declared(Color::white, Reason::abandonment));
  EXPECT_THAT(outline(quest(R"("moves":[{"m":"7776FU"}])")), ElementsAre(HasSubstr("is not a move")));
}

/// From its position after `from` moves.
std::string saved_by_egaroucid(const Game& game, int from) {
  const auto bits = [](Bitboard discs) {
    Bitboard reversed = 0;
    for (const Square square : Squares{discs}) reversed |= Square(63 - square.index()).bit();
    return reversed;
  };
  std::string json = R"({"black_player":"Ann","white_player":"Bo","date":"2025_05_17_14_03_52")";
  for (int ply = game.ply(); ply >= from; --ply) {
    const Position at = game.at_ply(ply).position();
    json +=
        fmt::format(R"(,"{}":{{"board_player":{},"board_opponent":{},"player":{},"policy":{}}})", ply + 4,
                    bits(at.board.discs[at.turn]), bits(at.board.discs[opponent(at.turn)]),
                    at.turn == Color::black ? 0 : 1, ply == from ? -1 : 63 - game.moves()[ply - 1].index());
  }
  return json + R"(,"black_discs":-1,"white_discs":-1})";
}

TEST(Json, ReadsEgaroucidFromAnyStart) {
  const Game game = testing::black_first(std::string(testing::until_a_pass) + "e3");
  EXPECT_EQ(read_one(saved_by_egaroucid(game, 0)),
            (Record{.game = game, .names = {"Ann", "Bo"}, .date = "2025-05-17"}));
  const Game later = read_one(saved_by_egaroucid(game, 3)).game;
  EXPECT_EQ(later.start(), game.at_ply(3).position());
  EXPECT_EQ(later.transcript(), game.transcript().substr(6));
  std::string damaged = saved_by_egaroucid(testing::black_first("f5"), 0);
  damaged.replace(damaged.find(R"("policy":26)"), 11, R"("policy":44)");
  EXPECT_THAT(outline(damaged), ElementsAre(HasSubstr("does not follow")));
}

TEST(Ggf, ReadsTheEndingsOfTheFirstRelease) {
  EXPECT_EQ(read_one("(;GM[Othello]RE[+64.000:r]GC[forfeit]B[f5];)").result.value().reason, Reason::forfeit);
  EXPECT_EQ(read_one("(;GM[Othello]RE[+0.000:s]B[f5];)").result.value().reason, Reason::agreement);
}

std::string wthor_header(char games, char names, char size = 8) {
  return {20, 25, 1, 1, games, 0, 0, 0, names, 0, '\xe8', 7, size, 0, 24, 0};
}

std::string padded(std::string bytes, std::size_t size) {
  bytes.resize(size);
  return bytes;
}

std::string wthor_game(const std::string& moves) {
  return padded(std::string{0, 0, 1, 0, 9, 0, 40, 0} + moves, 68);
}

TEST(Wthor, TakesNamesFromFilesBesideItOrBeforeIt) {
  const std::string players = wthor_header(0, 2) + padded("???", 20) + padded("Ann", 20);
  const std::string tournaments = wthor_header(0, 1) + padded("\xc9t\xe9", 26);
  const std::string games = wthor_header(1, 0) + wthor_game({56, 64});
  const Record expected{.game = testing::black_first("f5d6"),
                        .names = {"Ann", ""},
                        .event = "Été",
                        .date = "2024",
                        .result = Result{Color::black, Reason::other, {40, 24}},
                        .recorded_result = "40-24"};
  EXPECT_EQ(read_one(tournaments + players + games), expected);

  const testing::Scratch folder;
  testing::save(folder / "wth.jou", players);
  testing::save(folder / "WTHOR.TRN", tournaments);
  testing::save(folder / "games", games);
  EXPECT_EQ(std::get<Record>(File(folder / "games").next().value()), expected);
}

TEST(Wthor, NamesWhatItCannotRead) {
  EXPECT_THAT(
      outline(wthor_header(5, 0) + wthor_game({56, 0, 64}) + wthor_game({56, 11}) + wthor_game({56})),
      ElementsAre("game 1, move 2: the byte 0 is not a square", "game 2, move 2: a1 flips no disc for White",
                  "f5", HasSubstr("last 2 games are missing")));
  EXPECT_THAT(outline(wthor_header(1, 0) + wthor_game({56}) + wthor_game({56})),
              ElementsAre("f5", HasSubstr("holds more")));
  EXPECT_THAT(outline(wthor_header(1, 0, 10)), ElementsAre(HasSubstr("10x10")));
}

}  // namespace
}  // namespace othello::records
