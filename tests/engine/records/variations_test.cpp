// Variations and comments, in and out.

#include <algorithm>
#include <array>

#include "tests/engine/records/reading.hpp"
#include "tests/engine/search/positions.hpp"

namespace othello::records {
namespace {

/// Such as "f5 {good} (d3) d6".
std::string sketch_of(const MoveTree& node) {
  const auto move = [](const MoveTree& each) {
    return each.square.text() + (each.comment.empty() ? "" : " {" + each.comment + "}");
  };
  if (node.next.empty()) return "";
  std::string text = " " + move(node.next.front());
  for (const MoveTree& other : std::span(node.next).subspan(1))
    text += " (" + move(other) + sketch_of(other) + ")";
  return text + sketch_of(node.next.front());
}

std::string sketch_in(const std::string& text) {
  const MoveTree tree = tree_of(read_one(text));
  return "{" + tree.comment + "}" + sketch_of(tree);
}

/// Near the end, where there are passes.
Record randomly_annotated(search::Dice& dice) {
  static constexpr std::array comments{"a (b) [c] \\ ; $1", "two\nlines",   "好手",
                                       "1. f5 1-0",         "\"quoted\" {", "% x"};
  Record record{
      .game = testing::random_game(dice, dice.below(60), dice.below(2) == 0 ? Color::black : Color::white)};
  record.result = record.game.result();
  Notes notes;
  Annotations annotations(notes, 1);
  Game line = record.game;
  for (int count = 0; count < 12; ++count) {
    line = (dice.below(2) == 0 ? line : record.game);
    line = line.at_ply(dice.below(line.ply() + 1));
    for (int more = dice.below(14); more > 0 && !line.is_over(); --more)
      std::ignore = line.play(dice.one_of(line.legal_moves()));
    annotations.add_line(line);
    if (dice.below(2) == 0) annotations.add_comment(line, comments.at(dice.below(comments.size())));
  }
  record.tree = annotations.finish(record.game);
  return record;
}

TEST(Variations, AreReadFromPgnAndSgf) {
  const std::string sketch = "{Start} f5 d6 {Main} (f6 {Diagonal} e6 (d3)) (f4) c3";
  EXPECT_EQ(
      sketch_in(
          "[Event \"?\"]\n\n{Start} 1. f5 d6 {Main} (1... f6 {Diagonal} 2. e6 (2. d3)) (1... f4) 2. c3 *"),
      sketch);
  EXPECT_EQ(
      sketch_in("(;GM[2]C[Start];B[f5](;W[d6]C[Main];B[c3])(;W[f6]C[Diagonal](;B[e6])(;B[d3]))(;W[f4]))"),
      sketch);
}

TEST(Variations, ComeBackAsTheyWereWritten) {
  search::Dice dice(7);
  for (int count = 0; count < 200; ++count) {
    const Record record = randomly_annotated(dice);
    for (const Format format : {Format::pgn, Format::sgf, Format::json}) {
      const std::string text = write(record, {format});
      const Record back = read_one(text);
      ASSERT_EQ(back.game, record.game) << text;
      ASSERT_TRUE(back.tree == record.tree) << text << write(back, {format});
      ASSERT_THAT(notes_on(text), IsEmpty()) << text;
    }
  }
}

TEST(Variations, AreCutShortAtAFaultWhichCostsTheGameNothing) {
  for (const std::string text : {"[Event \"?\"]\n\n1. f5 d6 (1... f6 2. a1 f4) 2. c3 *",
                                 "(;GM[2];B[f5](;W[d6];B[c3])(;W[f6];B[a1];W[f4]))",
                                 R"({"moves":"f5d6c3","variations":["f5f6a1f4"]})"}) {
    EXPECT_EQ(sketch_in(text), "{} f5 d6 (f6) c3");
    EXPECT_THAT(notes_on(text), ElementsAre(HasSubstr("its move 3 cannot be played")));
  }
}

TEST(Variations, AreMirroredWithTheSquaresInTheirComments) {
  const Record record =
      read_one(R"({"moves":"e3f5","variations":["e3f3"],"comments":{"e3":"Not F4, nor e3f3; a1b"}})");
  EXPECT_EQ(sketch_in(write(record, {Format::sgf, true})), "{} d3 {Not C4, nor d3c3; a1b} c5 (c3)");
}

TEST(Variations, LoseOnlyTheUnseenMarksOfAComment) {
  EXPECT_EQ(sketch_in(R"({"moves":"f5","comments":{"f5":"\u200fטוב\u200e\tand \u001b"}})"),
            "{} f5 {טוב and ?}");
}

TEST(Variations, ACommentThatIsSkippedForWantOfATagIsNoted) {
  EXPECT_THAT(notes_on("1. f5 d6 2. c5 {note} *"), ElementsAre(HasSubstr("only below a PGN tag")));
}

TEST(Variations, BeyondTheLimitAreLeftOutWithANote) {
  search::Dice dice(3);
  std::string text = R"({"moves":"e3f5","variations":["e3")";
  for (int count = 0; count < 220; ++count) text += ",\"" + testing::random_game(dice, 0).transcript() + "\"";
  text += "]}";
  EXPECT_EQ(read_one(text).game.transcript(), "e3f5");
  EXPECT_THAT(notes_on(text), ElementsAre(HasSubstr("only the first 10000 moves")));
}

}  // namespace
}  // namespace othello::records
