#include "tests/engine/records/reading.hpp"

namespace othello::records {
namespace {

// In Shift JIS, the second bytes of these characters are those of ] and \.
const std::string japanese = "\x8d\x5d\x8f\x5c";

TEST(Encodings, AreNamedInAnyCaseAndAppliedBeforeParsing) {
  for (const char* name : {"Shift_JIS", "shift_jis", "windows-31j", "CP932"})
    EXPECT_EQ(read_one("(;GM[Othello]PB[" + japanese + "]B[f5];)", name).names.black, "江十") << name;
  EXPECT_EQ(read_one("Black,Moves\n\xc8\xe2\xe0\xed,f5d6", "WINDOWS-1251").names.black, "Иван");
  for (const char* name : {"", "klingon", "../utf-8", "utf-8,swaplfnl"})
    EXPECT_FALSE(Decoder::knows(name)) << name;
}

TEST(Encodings, AreNeverGuessed) {
  const auto asks_for_it = [](int line) {
    return ::testing::AllOf(HasSubstr("(line " + std::to_string(line) + ")"),
                            HasSubstr("name the file's encoding"));
  };
  EXPECT_THAT(outline("Black,Moves\nAnn,f5d6\nZo\xeb,c4e3\nBo,f5f6"),
              ElementsAre("f5d6", asks_for_it(3), "f5f6"));
  EXPECT_THAT(outline("[Event \"?\"]\n[Black \"Zo\xeb\"]\n1. f5"), ElementsAre(asks_for_it(2)));
  EXPECT_THAT(outline("(;GM[2]\nPB[Zo\xeb];B[f5])"), ElementsAre(asks_for_it(2)));
  EXPECT_THAT(outline("{\"moves\":\"f5\",\"black\":\"Zo\xeb\"}"), ElementsAre(asks_for_it(1)));
  EXPECT_THAT(outline("f5d6\n\xe3\x81"), ElementsAre("f5d6", asks_for_it(2)));
  EXPECT_THAT(outline(std::string("f\0"
                                  "5\0",
                                  4)),
              ElementsAre(HasSubstr("name its encoding")));
  EXPECT_THAT(outline("Zo\xeb f5d6c3", "shift_jis"), ElementsAre(HasSubstr("is not shift_jis")));
}

TEST(Encodings, ThatAreWrongAndStillDecodeGetANote) {
  for (const char* text : {"(;GM[2]CA[ISO-8859-1]PB[O\x92Neil])", "(;GM[2]PB[\x1b$B;3ED\x1b(B])"})
    EXPECT_THAT(notes_on(text), ElementsAre(HasSubstr("its encoding may be another"))) << text;
  EXPECT_THAT(notes_on("(;GM[2]PB[Zoë\u00a0O’Neil])"), IsEmpty());
}

TEST(Encodings, AreStatedByEachGameOfAnSgfFile) {
  const std::string in_shift_jis =
      "(;GM[2]PB[" + japanese + "]CA[Shift_JIS];B[fe](;W[d6]C[" + japanese + "]))\n";
  std::string file;
  for (int count = 0; count < 500; ++count) {
    file += in_shift_jis;
    file += "(;CA[ISO-8859-1]GM[2]PB[Zo\xeb])(;GM[2]PB[Zoë])";
  }
  const auto records = read_all(file);
  ASSERT_EQ(records.size(), 1500U);
  for (std::size_t index = 0; index < records.size(); ++index)
    ASSERT_EQ(records[index].names.black, index % 3 == 0 ? "江十" : "Zoë") << index;
}

TEST(Encodings, AreNotStatedByANameThatQuotesAGame) {
  for (const char* name : {"(;CA[ISO-8859-1", "(;GM[2]CA[euc-jp]", "CA[ISO-8859-1"}) {
    Record record = read_one("f5d6");
    record.names = {name, "Zoë"};
    for (const Format format : {Format::ggf, Format::pgn, Format::sgf, Format::json}) {
      const auto records = read_all(write(record, {format}) + write(record, {format}));
      ASSERT_EQ(records.size(), 2U) << name << word(format);
      for (const Record& again : records) EXPECT_EQ(again.names.white, "Zoë") << name << word(format);
    }
  }
  EXPECT_EQ(read_one("(;GM[2]CA[Shift_JIS]C[(;GM[2\\])]PB[" + japanese + "])").names.black, "江十");
}

TEST(Encodings, OfOneGameBringNoNoteOnItsNeighbours) {
  const std::string latin = "(;GM[2]CA[ISO-8859-1]PB[Zo\xeb])";
  const std::string file = latin + "(;GM[2]CA[Shift_JIS]PB[" + japanese + "])(;GM[2]PB[Zoë])" + latin;
  EXPECT_THAT(notes_on(file), IsEmpty());
  EXPECT_THAT(outline(file + "\n(;GM[2]CA[euc-jp]PB[\xff\xff])").back(), HasSubstr("is not euc-jp"));
}

TEST(Encodings, YieldToAByteOrderMarkAndThenToTheUser) {
  const std::string saved_again = "(;GM[2]CA[Shift_JIS]PB[江十])";
  EXPECT_EQ(read_one(saved_again, "utf-8").names.black, "江十");
  EXPECT_EQ(read_one("\uFEFF" + saved_again, "windows-1252").names.black, "江十");
}

TEST(Encodings, HoldAcrossBlocks) {
  std::string little = "\xff\xfe";
  std::string big;
  std::string wide;
  for (int count = 0; count < 3000; ++count) {
    for (const char letter : std::string_view("f5d6c3\r\n")) {
      little += {letter, '\0'};
      big += {'\0', letter};
    }
    wide += "ｆ５ｄ６ｃ３\n";
  }
  const std::vector<std::string> expected(3000, "f5d6c3");
  EXPECT_EQ(outline(little), expected);
  EXPECT_EQ(outline(big, "UTF-16BE"), expected);
  EXPECT_EQ(outline(wide), expected);
}

}  // namespace
}  // namespace othello::records
