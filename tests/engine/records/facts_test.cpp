#include <fmt/format.h>

#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "tests/engine/records/reading.hpp"

namespace othello::records {
namespace {

/// Each game as "Black-White:moves", and its score.
std::string summary(const std::string& text) {
  std::string all;
  for (const Record& record : read_all(text)) {
    all += record.names.black + "-" + record.names.white + ":" + record.game.transcript();
    all += (record.result ? "=" + std::to_string(record.result->score.black) : "") + " ";
  }
  return all;
}

TEST(Facts, AreReadUnderHeadersAndKeysOfFiveLanguages) {
  const Record expected{.game = testing::black_first("f5d6c3"),
                        .names = {"Zoë Ｌi", "森川　葵"},
                        .event = "Cup",
                        .round = "3",
                        .date = "2025-03-25",
                        .result = Result{Color::white, Reason::other, {20, 44}},
                        .recorded_result = "20-44"};
  const std::array values{"Zoë Ｌi", "森川　葵", "Cup", "3", "25.03.2025", "20-44", "f5d6c3"};
  for (const auto& keys : std::initializer_list<std::array<std::string, 7>>{
           {"Black player", "WhiteName", "Event", "Round no.", "Date played", "Final score", "Move list"},
           {"Joueur noir", "Blancs", "Tournoi", "Ronde", "Date", "Résultat", "Coups"},
           {"Schwarz", "Weiß", "Turniername", "Runde", "Datum", "Ergebnis", "Züge"},
           {"Negras", "Jugador blanco", "Torneo", "Ronda", "Fecha", "Resultado", "Jugadas"},
           {"黒番", "白", "大会名", "ラウンド", "対局日", "結果", "棋譜"}}) {
    std::array<std::string, 4> lines;
    for (std::size_t index = 0; index < keys.size(); ++index) {
      lines[0] += keys.at(index) + ";";
      lines[1] += std::string(values.at(index)) + ";";
      if (index + 1 < keys.size())
        lines[2] += keys.at(index) + (index % 2 == 0 ? ": " : "：") + values.at(index) + "\n";
    }
    EXPECT_EQ(read_one(lines[0] + "\n" + lines[1]), expected) << lines[0];
    EXPECT_EQ(read_one(lines[2] + "\nf5d6c3"), expected) << lines[2];
    EXPECT_EQ(read_one("f5d6c3\n" + lines[2]), expected) << lines[2];
  }
}

TEST(Facts, GoWithTheirOwnGame) {
  for (const char* text :
       {"Black: A\nWhite: B\nf5d6\nBlack: C\nWhite: D\nc4e3",
        "Black: A\nWhite: B\n\nf5d6\n\nBlack: C\nWhite: D\n\nc4e3",
        "f5d6\nBlack: A\nWhite: B\nc4e3\nBlack: C\nWhite: D",
        "f5d6\n\nBlack: A\nWhite: B\n\nc4e3\n\nBlack: C\nWhite: D",
        "Black: A, White: B\nf5d6\nNoir : C  Blanc : D\nc4e3",
        "Black = A\nWhite = B\nf5d6\n【黒】C\n【白】D\nc4e3", "黒：A　白：B\nf5d6\n黒 C\n白　D\nc4e3",
        "Black\tA\nWhite\tB\nMoves\tf5d6\n\n- **Black:** C\n- **White:** D\nc4e3",
        "A (Black) v B (White)\nf5d6\n\nD (White) - C (Black)\nc4e3",
        "Black: A White: B Moves: f5d6\nBlack: C White: D Moves: c4e3"}) {
    EXPECT_EQ(summary(text), "A-B:f5d6 C-D:c4e3 ") << text;
  }
  EXPECT_EQ(summary("Black: R2D2\nWhite: a1ex\nf5d6"), "R2D2-a1ex:f5d6 ");
  for (const char* round : {"Round: 2\nBlack: C", "Round 2", "第２回戦"}) {
    const auto records = read_all("Black: A\nf5d6\n" + std::string(round) + "\nc4e3");
    EXPECT_EQ(records.at(0).round + "|" + records.at(1).round, "|2") << round;
  }
  std::string headed;
  for (const Record& record : read_all("Round 1\nEvent: A\n\nf5d6\nc4e3\n\nRound 2\nEvent: B\n\nf5f6"))
    headed += record.round + record.event + " ";
  EXPECT_EQ(headed, "1A 1 2B ");
  EXPECT_EQ(summary("f5d6\n\nBlack: C\nc4e3"), "-:f5d6 C-:c4e3 ");
  EXPECT_EQ(summary("Black: A\nf5d6\n\nResult: 40-24\n\nBlack: C\nc4e3"), "A-:f5d6=40 C-:c4e3 ");
}

TEST(Facts, AreReadAsSenseiSavesThem) {
  EXPECT_EQ(
      read_one("f5d6c3\nRound: 3\nBlack: Ann\nWhite: Bo\nTournament: Cup: A\nYear: 2025\nBlack disks: 39\n"
               "White disks: 25\nNotes: White: d3 c4 f4 was better\n"),
      (Record{.game = testing::black_first("f5d6c3"),
              .names = {"Ann", "Bo"},
              .event = "Cup: A",
              .round = "3",
              .date = "2025",
              .result = Result{Color::black, Reason::other, {39, 25}},
              .recorded_result = "39-25"}));
}

TEST(Results, AreReadHoweverTheyAreWritten) {
  for (const char* result : {" 20-44", " 20 - 44", " 20:44", " (20–44)", "　２０－４４", "\n20 : 44",
                             "\nBlack 20, White 44", "\nWeiß 44 - Schwarz 20", "\nWhite wins 44-20",
                             "\n黒20 白44", "\nResult: W+24", "\nNoir : 20\nBlanc : 44"})
    EXPECT_EQ(summary("f5d6c3" + std::string(result)), "-:f5d6c3=20 ") << result;
  EXPECT_EQ(read_score("Les Blancs abandonnent"), Result::declared(Color::black, Reason::resignation));
  EXPECT_EQ(read_score("White won on time"), Result::declared(Color::white, Reason::timeout));
  EXPECT_EQ(read_score("黒勝ち"), Result::declared(Color::black, Reason::other));
  for (const char* draw : {"½-½", "Remis", "引き分け", "32-32"})
    EXPECT_EQ(read_score(draw), Result::declared(std::nullopt, Reason::other)) << draw;
  for (const char* unsettled : {"1-0", "20-30", "+12", "B+13"})
    EXPECT_EQ(read_score(unsettled), std::nullopt) << unsettled;
  EXPECT_THAT(notes_on("f5d6c3 1-0"), ElementsAre(HasSubstr(R"("1-0" does not settle the score)")));
}

TEST(Results, GoToTheRightPlayer) {
  const auto score = [](const std::string& end) {
    const auto result = read_one("Black: Ann White\nWhite: Bo\nf5d6c3\n" + end).result;
    return result ? fmt::format("{} {}", result->score.black, word(result->reason)) : "none";
  };
  for (const char* end : {"Winner: White\nScore: 40-24", "Result: Bo won 40-24", "Bo 40 - 24 Ann White",
                          "Winner: Bo\nMargin: 16", "結果：黒の16石負け", "Ann White lost 40-24"})
    EXPECT_EQ(score(end), "24 other") << end;
  for (const char* end :
       {"Black lost on time", "黒の時間切れ負け", "Noir perd au temps", "Result: 0-64\nTermination: time"})
    EXPECT_EQ(score(end), "0 timeout") << end;
  for (const char* end : {"Result: Black resigned at move 20", "Schwarz hat aufgegeben",
                          "White wins, Black resigned", "Ann White resigned"})
    EXPECT_EQ(score(end), "0 resignation") << end;
  for (const char* end : {"Result: Won 40-24", "Result: Cy won 40-24", "Result: Black offered a draw"})
    EXPECT_EQ(score(end), "none") << end;

  const std::string whole = testing::black_first("d3c3b3d2e1d6d7e3f4").transcript();
  EXPECT_EQ(read_one(whole + "\nBlack lost on time").result.value().winner, Color::white);
  EXPECT_THAT(notes_on(whole + " 20-44"),
              ElementsAre(HasSubstr("is not the result on the board, which is 64-0")));
  EXPECT_THAT(notes_on("White,Black,Score,Moves\nBo,Ann,40-24,f5d6"),
              ::testing::Contains(HasSubstr("begin with Black's")));
}

TEST(Dates, AreRewrittenOnlyWhereDayAndMonthCannotBeConfused) {
  const auto date = [](const char* text) {
    Record record;
    read_date(record, text);
    return record.date;
  };
  for (const char* text : {"25/03/2025", "03/25/2025", "25.3.2025", "20250325", "2025年3月25日",
                           "２０２５／３／２５", "令和7年3月25日", "25 March 2025", "Tue, Mar 25th, 2025",
                           "mardi 25 mars 2025", "25. März 2025", "25 de marzo de 2025", "25-Mar-2025",
                           "2025_03_25_14_03_52", "2025-03-25 9:30 PM", "25/03/2025 09:30"})
    EXPECT_EQ(date(text), "2025-03-25") << text;
  EXPECT_EQ(date("mar. 1er juil. 2025"), "2025-07-01");
  EXPECT_EQ(date("05/05/2025"), "2025-05-05");
  EXPECT_EQ(date("août 2025"), "2025-08");
  for (const char* text : {"03/04/2025", "4.3.2025", "25/03/25", "2025-02-30", "1985-86", "last week"})
    EXPECT_EQ(date(text), text);
}

TEST(Tables, GiveTheirMovesColumnAndTheNames) {
  const auto records = read_all(
      "Club night\n\nid;Black player;White player;moves;transcript;Date;Black rating\n"
      "a1;\"Ann; \"\"A\"\"\";\"Bo\nB\";5;f5d6c3d3c4;2024/3/9;1.650,5\n;;;;;\nb2;Zoë;;1;e3;\nTotal;;;6;;\n");
  ASSERT_EQ(records.size(), 2U);
  EXPECT_EQ(records[0], (Record{.game = testing::black_first("f5d6c3d3c4"),
                                .names = {"Ann; \"A\"", "Bo B"},
                                .ratings = {1650.5, std::nullopt},
                                .date = "2024-03-09"}));
  EXPECT_EQ(records[1].names.black, "Zoë");
  EXPECT_EQ(records[1].game.transcript(), "e3");
}

TEST(Tables, SayWhichColumnHasTheMovesAndDoNotTakeTheOpening) {
  for (const char* header : {"opening,moves", "Ouverture,Partie", "first moves,all", "x,y"}) {
    const std::string text = header + std::string("\nf5d6,f5d6\nc4e3,c4e3f6e6");
    EXPECT_THAT(outline(text), ElementsAre("f5d6", "c4e3f6e6")) << header;
    EXPECT_THAT(notes_on(text),
                ElementsAre(HasSubstr("the moves are taken from column 2, \""), HasSubstr("not used")))
        << header;
  }
  EXPECT_EQ(summary("Black,Moves\nAnn,f5,d6,c3\nBo,https://example.org/#c4e3"), "Ann-:f5d6c3 Bo-:c4e3 ");
}

TEST(Tables, WithoutAHeaderSayThatOnlyTheMovesAreTaken) {
  const char* text = "Ann,Bo,24-40,f5d6c3\nCy,Di,,c4e3f6";
  EXPECT_THAT(outline(text), ElementsAre("f5d6c3", "c4e3f6"));
  EXPECT_THAT(notes_on(text),
              ElementsAre(HasSubstr("no header, so only the moves are taken, from column 4")));
  for (const char* moves : {"f5, d6, c3", "f5 d6, c3 d3", "f5d6c3,"})
    EXPECT_THAT(notes_on(moves), IsEmpty()) << moves;
}

TEST(Facts, ThatTellNoColoursGetANote) {
  for (const char* players : {"Players: Ann - Bo", "Ann vs. Bo", "Ann gegen Bo"})
    EXPECT_THAT(notes_on(players + std::string("\nf5d6")),
                ElementsAre(HasSubstr("line 1: the players are not taken")));
}

TEST(Tables, TakeTheResultFromScoresOrTheWinner) {
  EXPECT_EQ(summary("Black,Score,White,Score,Moves\nA,40,B,24,f5d6"), "A-B:f5d6=40 ");
  EXPECT_THAT(notes_on("Player 1,Date,Moves\nA,2025,f5d6"),
              ElementsAre(HasSubstr("from column 3"), HasSubstr(R"(not used: "Player 1")")));
  EXPECT_EQ(summary("black_score,white_score,moves\n40,24,f5d6\n,10,c4e3"), "-:f5d6=40 -:c4e3=54 ");
  EXPECT_EQ(summary("Black,White,Winner,Moves\nA,B,B,f5d6\nA,B,black,c4e3\nA,B,,c4c3"),
            "A-B:f5d6=0 A-B:c4e3=64 A-B:c4c3 ");
}

TEST(Tables, KeepEmptyCellsAndReportRowsWithoutMoves) {
  EXPECT_THAT(outline("black\tmoves\n\tf5d6\nAnn\t\nBo\tnone\nCy\tf5f6"),
              ElementsAre("f5d6", HasSubstr("has no moves"), HasSubstr("is not a move"), "f5f6"));
  EXPECT_THAT(outline("id,moves\n1,\n2,f5d6\nid,moves\n3,\"f5,f6\""),
              ElementsAre(HasSubstr("has no moves"), "f5d6", "f5f6"));
}

}  // namespace
}  // namespace othello::records
