#include "tests/engine/records/reading.hpp"

namespace othello::records {
namespace {

constexpr const char* tiger = "f5d6c3d3c4";
constexpr const char* start = "---------------------------OX------XO---------------------------";

TEST(Transcripts, ReadAlikeHoweverTheyAreSpelt) {
  for (const char* text : {"f5d6c3d3c4",
                           "F5D6C3D3C4\r\n",
                           "F5d6C3d3C4",
                           "\uFEFF f5 d6 c3 d3 c4 ",
                           "f5-d6-c3-d3-c4",
                           "f5, d6, c3, d3, c4",
                           "1. f5 d6 2. c3 d3 3. c4",
                           "1.f5d62.c3d33.c4",
                           "1) f5 2) d6 3) c3 4) d3 5) c4",
                           "f5\u00a0d6 \u2013 c3 d3 c4",
                           R"(["f5","d6","c3","d3","c4"])",
                           "P@f4 p@d3 P@c6 p@d6 P@c5",
                           "My games, 2024\n=====\n\nf5d6c3d3c4\n\n",
                           "B2 league\nf5d6c3d3c4",
                           "Game #1: f5d6c3d3c4",
                           "f5d6c3d3c4  Tiger",
                           "f5d6c3d3c4 Parallel no",
                           "f5d6c3d3c4 // not f4",
                           "# f5 f6 e6\nf5d6c3d3c4",
                           "17,1,f5d6c3d3c4",
                           "1. f5 d6\r2. c3 d3\r3. c4",
                           "f5\nd6\nc3\nd3\nc4",
                           "f5 d6\n\nc3 d3\n\nc4",
                           "f5d6\nc3d3c4",
                           "Black,White\nf5,d6\nc3,d3\nc4,"}) {
    EXPECT_THAT(outline(text), ElementsAre(tiger)) << text;
  }
}

TEST(Transcripts, TakePassesWrittenOrLeftOut) {
  const std::string before(testing::until_a_pass);
  for (const char* pass : {"", "pa", "PASS", " -- ", " - ", "ps", "@@@@"})
    EXPECT_THAT(outline(before + pass + "e3"), ElementsAre(before + "e3")) << pass;
  EXPECT_THAT(outline(std::string(testing::wipe_out) + " pass pass"), ElementsAre(testing::wipe_out));
  EXPECT_THAT(outline("f5 pass d6"),
              ElementsAre("game 1 (line 1), move 2: a pass is written, but White has a legal move"));
  EXPECT_THAT(outline(before + "papae3"), ElementsAre(HasSubstr("move 9: a pass is written")));
}

TEST(Transcripts, TellWhoBeganByTheFirstMove) {
  for (const char* move : {"d3", "c4", "f5", "e6"}) EXPECT_EQ(read_one(move).game.mover(0), Color::black);
  for (const char* move : {"e3", "f4", "c5", "d6"}) EXPECT_EQ(read_one(move).game.mover(0), Color::white);
}

TEST(Transcripts, AreOneALineWhereEachLineIsAGame) {
  EXPECT_THAT(outline("f5d6\nc4e3\nf5\ne3f3\nf4"), ElementsAre("f5d6", "c4e3", "f5", "e3f3", "f4"));
  EXPECT_THAT(outline("1. f5 d6 c3\n2. f5 f6 e6"), ElementsAre("f5d6c3", "f5f6e6"));
  EXPECT_THAT(outline("f5 d6\n\nc4 e3"), ElementsAre("f5d6", "c4e3"));
  EXPECT_THAT(outline("f5 d6\nc4 d3"), ElementsAre("f5d6c4d3"));
}

TEST(Transcripts, NameAFaultAndGoOn) {
  EXPECT_THAT(
      outline("f5d6\n\nf5d6a1\nf5f5\nf5d6x3c4\nx5d6c3d3c4\nf5 d6 c\nf5f6"),
      ElementsAre("f5d6", "game 2 (line 3), move 3: a1 flips no disc for Black",
                  "game 3 (line 4), move 2: f5 is taken", R"(game 4 (line 5), move 3: "x3c4" is not a move)",
                  R"(game 5 (line 6), move 1: "x5d6c3d3c4" is not a move)",
                  R"(game 6 (line 7), move 3: "c" is not a move)", "f5f6"));
  EXPECT_THAT(outline("1. f5 d6\n2. c3 a1\n3. c4 f4\n\n1. f5 f6"),
              ElementsAre(HasSubstr("move 4: a1 flips"), "f5f6"));
  EXPECT_THAT(outline(std::string(testing::wipe_out) + "a1"),
              ElementsAre(HasSubstr("move 10: a1 comes after the end")));
  EXPECT_THAT(outline("f5 d66 c3"), ElementsAre(HasSubstr(R"(move 2: "d66" is not a move)")));
}

TEST(Transcripts, NameAnotherBoard) {
  EXPECT_THAT(outline("c2b2"), ElementsAre(HasSubstr("6x6")));
  EXPECT_THAT(outline("g6e7"), ElementsAre(HasSubstr("10x10")));
  EXPECT_THAT(outline("f5 j10"), ElementsAre(HasSubstr("j10 is off the board")));
  EXPECT_THAT(outline("--------------OX----XO-------------- X"), ElementsAre(HasSubstr("the board is 6x6")));
}

TEST(Tables, GiveTheirMovesColumnAndTheNames) {
  const auto records = read_all(
      "Club night\n\nid;Black player;White player;moves;transcript;Date\n"
      "a1;\"Ann; \"\"A\"\"\";\"Bo\nB\";5;f5d6c3d3c4;2024/3/9\n;;;;;\nb2;Zo\xeb;;1;e3;\n");
  ASSERT_EQ(records.size(), 2U);
  EXPECT_EQ(records[0].game.transcript(), tiger);
  EXPECT_EQ(records[0].names, (ByColor<std::string>{"Ann; \"A\"", "Bo B"}));
  EXPECT_EQ(records[0].date, "2024-03-09");
  EXPECT_EQ(records[1].names.black, "Zoë");
  EXPECT_EQ(records[1].game.transcript(), "e3");
}

TEST(Tables, KeepEmptyCellsAndReportRowsWithoutMoves) {
  EXPECT_THAT(outline("black\tmoves\n\tf5d6\nAnn\t\nBo\tnone\nCy\tf5f6"),
              ElementsAre("f5d6", HasSubstr("has no moves"), HasSubstr("is not a move"), "f5f6"));
  EXPECT_THAT(outline("id,moves\n1,\n2,f5d6\nid,moves\n3,\"f5,f6\""),
              ElementsAre(HasSubstr("has no moves"), "f5d6", "f5f6"));
}

TEST(Positions, ReadWithValuesOrMoves) {
  const Record problem = read_one(std::string(start) + " O; E3:+2; F4:-0;");
  EXPECT_EQ(problem.game, Game(Position::standard(Color::white)));
  EXPECT_THAT(problem.move_values,
              ElementsAre(MoveValue{testing::square("e3"), 2}, MoveValue{testing::square("f4"), 0}));
  EXPECT_EQ(read_one("...........................o*......*o........................... b;f5d6").game,
            testing::black_first("f5d6"));
  EXPECT_THAT(outline(std::string(start) + " X; E3:+2;"),
              ElementsAre(HasSubstr("e3 has a value, but is not a legal")));
  EXPECT_THAT(outline(start), ElementsAre(HasSubstr("the side to move")));
  EXPECT_THAT(outline(std::string(start + 1) + " X"), ElementsAre(HasSubstr("63 squares")));
}

TEST(Files, ReadAsUtf16AcrossBlocks) {
  std::string little = "\xff\xfe";
  std::string big;
  for (int count = 0; count < 2000; ++count) {
    for (const char letter : std::string(tiger) + "\r\n") {
      little += {letter, '\0'};
      big += {'\0', letter};
    }
  }
  EXPECT_EQ(outline(little), std::vector<std::string>(2000, tiger));
  EXPECT_EQ(outline(big), outline(little));
}

TEST(Files, WithoutGamesSayWhatTheyAre) {
  EXPECT_THAT(outline(""), ElementsAre(HasSubstr("no game was found")));
  EXPECT_THAT(outline("Dear Ann,\nsee you."), ElementsAre(HasSubstr("no game was found")));
  EXPECT_THAT(outline("PK\x03\x04 f5d6"), ElementsAre(HasSubstr("compressed")));
  EXPECT_THAT(outline(std::string(100, '\0')), ElementsAre(HasSubstr("neither text")));
}

TEST(Files, RefuseWhatIsPastALimitAndGoOn) {
  const std::string endless(longest_record + 1, 'x');
  for (const std::string& text : {endless, "(;GM[2]C[" + endless + "])", R"({"moves":")" + endless + "\"}"})
    EXPECT_THAT(outline(text + "\nf5d6"), ElementsAre(HasSubstr("longer than 1 MiB"), "f5d6"));
  const std::string deep = std::string(1001, '(') + std::string(1001, ')');
  for (const std::string& text :
       {"(;GM[2]" + deep + ")", "[Event \"\"] " + deep + " *", R"({"a":)" + std::string(1001, '[')})
    EXPECT_THAT(outline(text + "\nf5d6"), ElementsAre(HasSubstr("1000 levels"), "f5d6"));
}

}  // namespace
}  // namespace othello::records
