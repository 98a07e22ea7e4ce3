#include "tests/engine/records/reading.hpp"

namespace othello::records {
namespace {

constexpr const char* tiger = "f5d6c3d3c4";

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

TEST(Transcripts, ReadInOtherLanguagesAndLayouts) {
  for (const char* text :
       {"Ｆ５Ｄ６Ｃ３Ｄ３Ｃ４",
        "ｆ５、ｄ６、ｃ３、ｄ３、ｃ４。",
        "棋譜：f5→d6→c3→d3→c4",
        "１．黒ｆ５　２．白ｄ６　３．黒ｃ３　４．白ｄ３　５．黒ｃ４",
        "1手目 黒 f5\n2手目 白 d6\n3手目 黒 c3\n4手目 白 d3\n5手目 黒 c4",
        "●f5 ○d6 ●c3 ○d3 ●c4",
        "1. Black f5\n2. White d6\n3. Black c3\n4. White d3\n5. Black c4",
        "Black: f5 White: d6\nBlack: c3 White: d3\nBlack: c4",
        "Black plays f5.\nWhite plays d6.\nBlack plays c3.\nWhite plays d3.\nBlack plays c4.",
        "Zug 1: Schwarz f5\nZug 2: Weiß d6\nZug 3: Schwarz c3\nZug 4: Weiß d3\nZug 5: Schwarz c4",
        "Noir f5, Blanc d6, Noir c3, Blanc d3, Noir c4",
        "negras f5 blancas d6 negras c3 blancas d3 negras c4",
        "▲f5 △d6 ▲c3 △d3 ▲c4",
        "①f5②d6❸c3④d3⑤c4",
        "Noir joue en f5\nBlanc joue en d6\nNoir c3\nBlanc d3\nNoir c4",
        "f5 d6 c3 (better was c5) d3 c4 [or e6, perhaps]",
        "https://example.org/view?id=a1b2c3&moves=f5d6c3d3c4",
        "N f5 B d6 N c3 B d3 N c4",
        "1. f5 0:02 d6 0:19\n2. c3 5:59 d3 12:52\n3. c4 1:03:00",
        "f5 5:59\nd6 4:60\nc3 0:10\nd3 0:12\nc4 10:54",
        "f5 (2s) d6 (1m 4s) c3 3.5s d3 12秒 c4 [0:02]",
        "f5 (+0) d6 {usual} c3 -2.00 d3 c4 (Tiger)",
        "| 1 | f5 | d6 |\n| 2 | c3 | d3 |\n| 3 | c4 | |",
        "- f5 d6\n- c3 d3\n- c4",
        "1. f5 d6\nA quiet start.\n2. c3 d3\n\nAnd now:\n3. c4",
        "f5 d6\nHere Black could also play c5.\nc3 d3 c4",
        "Opening: f5 d6 c3\nLater: d3 c4",
        "2025-03-09 f5d6c3d3c4",
        "f5d6c3d3c4 2025-03-09",
        "Ann White f5 d6 c3 d3 c4",
        "https://example.org/v2/a1/replay?id=7&moves=f5d6c3d3c4&lang=en",
        "See <https://example.org/#F5D6C3D3C4>.",
        "www.example.org/game/f5d6c3d3c4.html",
        "example.org/view?t=f5%2Cd6%2Cc3%2Cd3%2Cc4",
        "[Event \"?\"]\n１．ｆ５　ｄ６　２．ｃ３　ｄ３　３．ｃ４ *",
        R"({"moves":"Ｆ５、Ｄ６、Ｃ３、Ｄ３、Ｃ４"})"}) {
    EXPECT_THAT(outline(text), ElementsAre(tiger)) << text;
  }
  const std::string before(testing::until_a_pass);
  for (const char* pass : {"、パス、", "ﾊﾟｽ", " Noir passe ", " passt ", " pasa ", "\nPass\n", " (pass) "})
    EXPECT_THAT(outline(before + pass + "e3"), ElementsAre(before + "e3")) << pass;
  EXPECT_THAT(outline("Black f5\nBlack d6"),
              ElementsAre(HasSubstr("Black plays d6, but it is White's turn")));
}

TEST(Transcripts, NameAMistypedMoveWithItsLineAndKeepNoPartOfItsGame) {
  for (const auto& [text, problem] : std::initializer_list<std::pair<const char*, const char*>>{
           {"f5 d6 c3 d3 c4\nff4 c5 b3", R"((line 2), move 6: "ff4" is not a move)"},
           {"f5d6c3d3c4\nx4c5b3", R"((line 2), move 6: "x4c5b3" is not a move)"},
           {"f5 d6 c3 d3 c4\nf c5 b3", R"((line 2), move 6: "f" is not a move)"},
           {"f5 d6 c3 d3 c4\n4f c5 b3", R"((line 2), move 6: "4f" is not a move)"},
           {"f5 d6 c3 d3 c4\nf1 c5 b3", "(line 2), move 6: f1 flips no disc"},
           {"f5 d6 c3 d3 c4\nthen f4 c5", R"((line 2), move 6: "then" is not a move)"},
           {"1. f5 d6\n2. c3 d3\n3. c9 f4\n4. c5 b3", "(line 3), move 5: c9 is off the board"},
           {"1. f5 d6\n2. c3 d3\n3. e6 f6\n4. c5 b3\n5. d3 c2", "(line 3), move 5: e6 flips no disc"},
           {"f5\nd6\nc33\nd3\nc4", R"((line 3), move 3: "c33" is not a move)"},
           {"f5\nd6\nc3\nf5\nc4", "(line 4), move 4: f5 is taken"},
           {"1. Black f5\n2. White dd6\n3. Black c3", R"((line 2), move 2: "dd6" is not a move)"},
           {"fS d6 c4 d3", R"(move 1: "fS" is not a move)"},
           {"f5\nd6\nc3\ndS\nc4", R"((line 4), move 4: "dS" is not a move)"},
           {"f5 d6 c3 d 3", R"(move 4: "d" is not a move)"},
           {"Black: f5\nWhite: dd6", R"((line 2), move 2: "dd6" is not a move)"},
           {"f5 d6 33 d3 c4", R"(move 3: "33" is not a move)"},
           {"f5 d6 B c3 d3", R"(move 3: "B" is not a move)"},
           {"f5 d6 (c5 f4) c3", R"(move 3: "(c5" is not a move)"},
           {"f5 d6 oops c3 d3", R"(move 3: "oops" is not a move)"},
           {"https://example.org/?moves=f5d6c3x3c4", R"(move 4: "x3c4" is not a move)"}}) {
    EXPECT_THAT(outline(text), ElementsAre(HasSubstr(problem))) << text;
  }
}

TEST(Transcripts, NoteWhatLooksLikeAMoveAndIsNotUsed) {
  for (const char* title : {"B2 league", "Replies to f5 d6", "R2", "Table T4, second half"}) {
    const std::string text = "f5d6c3d3c4\n\n" + std::string(title) + "\nc4e3";
    EXPECT_THAT(outline(text), ElementsAre(tiger, "c4e3")) << title;
    EXPECT_THAT(notes_on(text),
                ElementsAre(::testing::MatchesRegex("line 3: .* looks like a move, but is not used")));
  }
  EXPECT_THAT(notes_on("My games\n# f5 f6\nf5d6c3 Tiger\nBlack: R2D2\nNotes: f4 c5 b3 was better"),
              IsEmpty());
  EXPECT_THAT(notes_on("f5 d6 (not f4) c3"), ElementsAre(HasSubstr(R"("f4" looks like a move)")));
  EXPECT_THAT(notes_on("https://example.org/game/12345"), ElementsAre(HasSubstr("holds no moves")));
  std::string many;
  for (int line = 0; line < 500; ++line) many += "B2 league\n";
  EXPECT_THAT(notes_on(many), ::testing::SizeIs(101));
}

/// `wrong` counts through four slips for each move.
std::string mistyped(const std::string& game, std::size_t wrong, std::size_t width, bool is_numbered) {
  std::string text;
  for (std::size_t ply = 0; ply < game.size() / 2; ++ply) {
    const std::string move = game.substr(2 * ply, 2);
    const std::array<std::string, 4> slips{move[0] + move, "x" + move.substr(1), move.substr(0, 1) + "9",
                                           move + "0"};
    text += is_numbered && ply % 2 == 0 ? std::to_string((ply / 2) + 1) + ". " : "";
    text += (ply == wrong / 4 ? slips.at(wrong % 4) : move) + ((ply + 1) % width == 0 ? "\n" : " ");
  }
  return text;
}

/// Whichever square of a game is mistyped, in whichever layout, no other game is given without a word.
TEST(Transcripts, NeverHideASlip) {
  const std::string game = "f5d6c3d3c4f4c5b3c2e6c6b4b5d2e3a6c1b6";
  const std::size_t moves = game.size() / 2;
  for (const std::size_t width : {1, 2, 6, 18}) {
    for (const bool is_numbered : {false, true}) {
      for (std::size_t wrong = 0; wrong < 4 * moves; ++wrong) {
        const std::string text = mistyped(game, wrong, width, is_numbered);
        ASSERT_THAT(outline(text), ElementsAre(HasSubstr(", move " + std::to_string((wrong / 4) + 1) + ":")))
            << text;
      }
    }
  }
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
