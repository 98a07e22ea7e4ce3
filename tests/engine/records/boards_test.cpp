#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/records/file.hpp"
#include "engine/text/ascii.hpp"
#include "tests/engine/records/reading.hpp"

namespace othello::records {
namespace {

const std::string usual = Position::standard(Color::black).board.text();
const std::string handicap = "X" + usual.substr(1);
const std::string endgame = "-XXXXX----XOXOOO--OXOOOO-OOXOXOOOOOOOXXO-OOOOXOO-OXOOXX-OXXXXXX-";

Game game_from(const std::string& position, const std::string& moves = {}) {
  return testing::played(Game(Position::parse(position).value()), moves);
}

/// In `row`, {0} is the row's number, and {1} its cells with `between` between them.
std::string drawn(const std::vector<std::string>& cells, const std::string& row, const std::string& between) {
  std::string text;
  for (int number = 1; number <= 8; ++number) {
    const auto line = std::span(cells).subspan(8 * static_cast<std::size_t>(number - 1), 8);
    text += fmt::format(fmt::runtime(row), number, fmt::format("{}", fmt::join(line, between))) + "\n";
  }
  return text;
}

/// `marks` are for Black, White and an empty square.
std::vector<std::string> cells_of(const std::string& board,
                                  const std::array<std::string, 3>& marks = {"X", "O", "-"}) {
  std::vector<std::string> cells;
  for (const char mark : board) cells.push_back(marks.at(std::string_view("XO-").find(mark)));
  return cells;
}

TEST(Positions, ReadWithValuesOrMoves) {
  const Record problem = read_one(usual + " O; E3:+2; F4:-0;");
  EXPECT_EQ(problem.game, Game(Position::standard(Color::white)));
  EXPECT_THAT(problem.move_values,
              ElementsAre(MoveValue{testing::square("e3"), 2}, MoveValue{testing::square("f4"), 0}));
  EXPECT_EQ(read_one("...........................o*......*o........................... b;f5d6").game,
            testing::black_first("f5d6"));
  EXPECT_THAT(outline(usual + " X; E3:+2;"), ElementsAre(HasSubstr("e3 has a value, but is not a legal")));
}

TEST(Positions, ReadInAnyLayoutWithTheirMoves) {
  const auto cells = cells_of(handicap);
  const std::string rows = drawn(cells, "{1}", "");
  std::string grouped = rows;
  std::ranges::replace(grouped, '\n', '/');
  const std::string rule = "  +---+---+---+---+---+---+---+---+\n";
  for (const std::string& text : {
           "Handicap game: " + handicap + " O c5e6f3",
           "ハンデ戦：" + handicap + "O：c5、e6、f3",
           handicap + " O: c5 e6 f3",
           handicap + " O;\nc5e6f3",
           handicap + "Oc5e6f3",
           handicap + "\nc5\ne6\nf3",
           handicap + " (White to play)\n\nThe game went:\n1. c5 e6\n2. f3",
           "Trait aux Blancs : " + grouped + " c5 e6 f3",
           "https://example.org/?moves=c5e6f3&board=" + handicap + "&turn=w",
           "Corners\n--------\n\n" + rows + "White to move\n\nc5 e6 f3",
           "Weiß am Zug\n" + rows + "c5 e6 f3",
           "  a b c d e f g h\n" + drawn(cells_of(handicap, {"x", "o", "."}), "{0} {1}", " ") +
               "\nJuegan blancas\nc5e6f3",
           "  A B C D E F G H\n" + drawn(cells_of(handicap, {"*", "O", "-"}), "{0} {1} {0}", " ") +
               "  A B C D E F G H\nO to move\nc5 e6 f3",
           "　ａｂｃｄｅｆｇｈ\n" + drawn(cells_of(handicap, {"●", "○", "・"}), "{0}{1}", "") +
               "白番\nｃ５ｅ６ｆ３",
           "    a   b   c   d   e   f   g   h\n" + rule +
               drawn(cells_of(handicap, {"X", "O", " "}), "{0} | {1} |\n" + rule, " | ") + "c5 e6 f3",
           drawn(cells_of(handicap, {"B", "W", ""}), "{1}", "\t") + "c5 e6 f3",
           drawn(cells_of(handicap, {"N", "B", "."}), "{1}", " ") + "Au tour de Blanc\nc5 e6 f3",
           drawn(cells_of(handicap, {"黒", "白", "＋"}), "{1}", "") + "Black passed, White to move\nc5 e6 f3",
           "| |a|b|c|d|e|f|g|h|\n|-|-|-|-|-|-|-|-|-|\n" +
               drawn(cells_of(handicap, {"⚫", "⚪", "🟩"}), "|{0}|{1}|", "|") + "c5 e6 f3",
           R"({"moves":["c5","e6","f3"],"position":")" + handicap + R"("})",
           "position,moves\n" + handicap + " O,c5e6f3",
           "Coups;Position;Trait\nc5e6f3;" + handicap + ";Blanc",
           R"({"moves":"c5e6f3","position":")" + lower_case(handicap) + R"( w"})",
           R"({"moves":"c5e6f3","position":")" + grouped + R"("})",
       }) {
    EXPECT_EQ(read_one(text).game, game_from(handicap + " O", "c5e6f3")) << text;
  }
}

TEST(Positions, GetTheirSideFromTheMovesOrElseFromTheDiscs) {
  EXPECT_EQ(read_one(handicap + " f5").game.start().turn, Color::black);
  EXPECT_THAT(notes_on(handicap + " f5"), IsEmpty());
  EXPECT_EQ(read_one(handicap).game.start().turn, Color::white);
  EXPECT_EQ(read_one(usual).game.start().turn, Color::black);
  EXPECT_THAT(notes_on("\n" + usual),
              ElementsAre(HasSubstr("line 2: the side to move is not given, and is taken for Black")));
  for (const char* side :
       {"Au tour de Blanc", "次は白", "Next: O", "WTM", "Black has just played. White to play."})
    EXPECT_EQ(read_one(endgame + "\n" + side).game.start().turn, Color::white) << side;
  EXPECT_EQ(read_one(R"({"turn":"white","position":")" + endgame + "\"}").game.start().turn, Color::white);
  // Both sides can play a4 there.
  EXPECT_EQ(read_one(endgame + "\na4\na3\nh1\ng1").game, game_from(endgame + " X", "a4a3h1g1"));
}

TEST(Positions, AreGamesOfTheirOwnUnlessTheyShowTheLastOne) {
  EXPECT_THAT(outline(handicap + " X\n" + endgame + " X\nf5d6c3"), ElementsAre("", "", "f5d6c3"));
  EXPECT_THAT(notes_on(handicap + " X\nc5e6f3"),
              ElementsAre(HasSubstr("line 2: these moves cannot be played")));
  const std::string after = drawn(cells_of(testing::black_first("f5d6").board().text()), "{0} {1}", " ");
  EXPECT_THAT(outline("f5 d6\n" + after + "c3 d3"), ElementsAre("f5d6c3d3"));
  const auto two = read_all("White to play\n" + drawn(cells_of(usual), "{1}", "") + "\nBlack to play\n" +
                            drawn(cells_of(handicap), "{1}", ""));
  ASSERT_EQ(two.size(), 2U);
  EXPECT_EQ(two[0].game, game_from(usual + " O"));
  EXPECT_EQ(two[1].game, game_from(handicap + " X"));
  EXPECT_THAT(outline(std::string(64, '-') + "\n" + std::string(64, '*') + "\nf5d6"), ElementsAre("f5d6"));
}

TEST(Diagrams, ReadAsGgsAndTheTerminalClientPrintThem) {
  const Record ggs = read_one(
      "/os: update .3 8 K?\n|  1: F5/0.00/1.20\n|ann    (1804.2 *) 03:41,12:0//02:00,12:0\n"
      "|a1ex   (1766.9 O) 04:02,12:0//02:00,12:0\n|\n|   A B C D E F G H\n" +
      drawn(cells_of(endgame, {"*", "O", "-"}), "| {0} {1} {0} ", " ") +
      "|   A B C D E F G H\n|\n|O to move\n");
  EXPECT_EQ(
      ggs,
      (Record{.game = game_from(endgame + " O"), .names = {"ann", "a1ex"}, .ratings = {1804.2, 1766.9}}));
  const std::string terminal = R"(    a  b  c  d  e  f  g  h
 1  .  .  .  .  .  .  .  .    X  Black  4
 2  .  .  .  .  .  .  .  .       Ann
 3  .  .  .  .  .  .  .  .
 4  .  .  .  O  X  *  .  .    O  White  1  < to move
 5  .  .  .  X (X)[X] .  .       Bo (you)
 6  .  .  .  *  .  *  .  .
 7  .  .  .  .  .  .  .  .
 8  .  .  .  .  .  .  .  .)";
  EXPECT_EQ(read_one(terminal).game.start(), testing::black_first("f5").position());
  EXPECT_THAT(notes_on(terminal), ElementsAre(HasSubstr("stars are taken for legal moves")));
}

TEST(Diagrams, FollowTheirCoordinates) {
  auto cells = cells_of(endgame);
  std::ranges::reverse(cells);
  std::string text = drawn(cells, "{0} {1}", " ");
  for (char& letter : text) letter = is_digit(letter) ? static_cast<char>('9' - letter + '0') : letter;
  EXPECT_EQ(read_one("  h g f e d c b a\n" + text + "X").game, game_from(endgame + " X"));
}

TEST(Positions, NameWhatIsWrongWithThem) {
  const std::string rows = drawn(cells_of(handicap), "{1}", "");
  for (const auto& [text, problem] : std::initializer_list<std::pair<std::string, const char*>>{
           {usual.substr(1) + " X", "63 squares"},
           {"Game: " + handicap.substr(0, 63) + " O\nc5e6f3", "63 squares"},
           {"0" + usual.substr(1) + " X", R"("0" on the board is not X, O or -)"},
           {usual + " Z", R"("Z" is not a side to move)"},
           {rows.substr(0, 63) + "\nc5 e6", "7 rows, not 8"},
           {rows + "--------\nc5 e6", "9 rows, not 8"},
           {rows.substr(0, 20) + rows.substr(21), "row 3 of the board has 7 squares"},
           {"Q" + rows.substr(1), R"("q" on a1 is not X, O or -)"},
           {"------\n------\n--OX--\n--XO--\n------\n------", "6x6"},
           {handicap + " X\nc5 e6 f3 a8", "flips no disc"}}) {
    EXPECT_THAT(outline(text), ElementsAre(HasSubstr(problem))) << text;
  }
  EXPECT_THAT(notes_on("---OX---\n---XO---\nf5d6"),
              ElementsAre(HasSubstr("line 1: "), HasSubstr("row of a board")));
  EXPECT_THAT(notes_on(R"({"moves":"f5","board":")" + handicap + "\"}"),
              ElementsAre(HasSubstr("is not used")));
}

TEST(Positions, AreTakenByTheFlagInAnySpelling) {
  const Position expected = Position::parse(handicap + " X").value();
  EXPECT_EQ(position_given(lower_case(handicap) + " b"), expected);
  EXPECT_EQ(position_given(drawn(cells_of(handicap, {"*", "O", "."}), "{1}", " ") + "* to move"), expected);
  for (const std::string& wrong : {std::string("XO X"), std::string("f5d6"), usual + " X f5"})
    EXPECT_THROW(position_given(wrong), std::invalid_argument) << wrong;
}

std::vector<std::string> sheet_of(const Game& game, const std::array<std::string, 3>& marks,
                                  std::size_t width) {
  std::vector<std::string> cells = cells_of(game.start().board.text(), marks);
  for (int ply = 0; ply < game.ply(); ++ply) cells[game.moves()[ply].index()] = std::to_string(ply + 1);
  for (std::string& cell : cells) cell = fmt::format("{:>{}}", cell, width);
  return cells;
}

TEST(ScoreSheets, GiveTheGameWholeOrUnfinished) {
  const std::string letters = "    a  b  c  d  e  f  g  h\n";
  Game whole = testing::black_first(std::string(testing::until_a_pass) + "e3");
  while (!whole.is_over()) std::ignore = whole.play(*whole.legal_moves().begin());
  for (const Game& game :
       {whole, whole.at_ply(9), whole.with_first(Color::white), game_from(handicap + " O", "c5e6f3")}) {
    const bool is_usual = has_standard_start(game);
    for (const std::string& text : {
             letters + drawn(sheet_of(game, {"X", "O", "."}, 2), "{0}  {1}", " "),
             letters + drawn(sheet_of(game, {"X", "O", ""}, 2), "{0}  {1}", " "),
             drawn(sheet_of(game, {"●", "○", "-"}, 2), "|{1}|", "|"),
             drawn(sheet_of(game, {is_usual ? "" : "X", is_usual ? "" : "O", ""}, 0), "{1}", ","),
             drawn(sheet_of(game, {"X", "O", ""}, 0), "{1}", "\t"),
             drawn(sheet_of(game, {"##", "()", ".."}, 2), "{1}", " "),
             "\tA\tB\tC\tD\tE\tF\tG\tH\n" + drawn(sheet_of(game, {"B", "W", ""}, 0), "{0}\t{1}", "\t"),
         }) {
      const Record record = read_one("Black: Ann\n" + text);
      EXPECT_EQ(record.game, game) << text;
      EXPECT_EQ(record.names.black, "Ann");
    }
  }
}

TEST(ScoreSheets, NameASlip) {
  const auto with = [](const char* square, const char* number) {
    auto cells = sheet_of(testing::black_first("f5d6c3d3c4"), {"X", "O", "."}, 0);
    cells[testing::square(square).index()] = number;
    return outline(drawn(cells, "{1}", " "));
  };
  EXPECT_THAT(with("d3", "3"), ElementsAre(HasSubstr("the number 3 twice, on c3 and d3")));
  EXPECT_THAT(with("d3", "14"), ElementsAre(HasSubstr("lacks the number 4")));
  EXPECT_THAT(with("h8", "6"), ElementsAre(HasSubstr("move 6: h8 flips no disc")));
}

}  // namespace
}  // namespace othello::records
