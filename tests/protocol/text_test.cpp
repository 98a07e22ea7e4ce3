#include "protocol/text.hpp"

#include <set>
#include <string>
#include <utility>

#include <gtest/gtest.h>

#include "engine/text/unicode.hpp"
#include "protocol/values.hpp"

namespace othello::protocol {
namespace {

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (; times > 0; --times) all += text;
  return all;
}

bool is_refused(const std::string& name) {
  try {
    clean_name(name);
    return false;
  } catch (const Refusal&) {
    return true;
  }
}

TEST(Names, TakeAnyScript) {
  for (const char* name :
       {"A", "Zoë O'Neil", "井上 博", "Ελένη", "محمد", "می\u200Cخواهم", "अनुष्का", "👩\u200D🚀", "<b>"}) {
    EXPECT_EQ(clean_name(name), name);
  }
}

TEST(Names, AreTrimmedAndComposed) {
  EXPECT_EQ(clean_name(" \u3000Zoe\u0308 "), "Zoë");
}

TEST(Names, CountCharactersNotBytes) {
  EXPECT_FALSE(is_refused(repeated("😀", 32)));
  EXPECT_FALSE(is_refused(repeated("e\u0301", 32)));
  EXPECT_TRUE(is_refused(repeated("a", 33)));
  EXPECT_TRUE(is_refused("a" + repeated("\u0301", 5000)));
}

TEST(Names, RefuseWhatCannotBeSeenOrWouldSteerTheDisplay) {
  // NOLINTNEXTLINE(misc-misleading-bidirectional)
  for (const std::string& name : std::vector<std::string>{
           "", "  ", "a\nb", "a\tb", "\x1b[2J", "a\x7f", "a\u0085", "a\u2028", "\xe2\x80\xaez",
           "\xe2\x81\xa6z", "\u200B", "\u3164", "\u2800", "a\xff", "\xed\xa0\x80", std::string("a\0b", 3)}) {
    EXPECT_TRUE(is_refused(name)) << ::testing::PrintToString(name);
  }
}

TEST(Names, AreTheSameWithCyrillicOrGreekLettersThatLookLatin) {
  EXPECT_EQ(name_key("\u0410lic\u0435"), name_key("Alice"));
  EXPECT_EQ(name_key("\u0422\u041E\u041C"), name_key("tom"));
  EXPECT_EQ(name_key("\u0396\u03BF\u0451"), name_key("Zoë"));
}

TEST(Names, StayApartWithinAScript) {
  for (const auto& [alphabet, size] :
       {std::pair("абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґјљњѕһ", 42U), {"αβγδεζηθικλμνξοπρστυφχψωάέή", 27U}}) {
    std::set<std::string> keys;
    for (const CodePoint letter : code_points(alphabet)) keys.insert(name_key(utf8_of({letter})));
    EXPECT_EQ(keys.size(), size);
  }
  EXPECT_EQ(name_key("ВЕРА"), name_key("Вера"));
  EXPECT_NE(name_key("Zoë"), name_key("Zoe"));
}

TEST(Chat, HasRoomForALongerLine) {
  EXPECT_EQ(clean_chat(repeated("é", 300)).size(), 600U);
  EXPECT_THROW(clean_chat(repeated("é", 301)), Refusal);
}

TEST(Printable, LeavesNothingThatATerminalWouldObey) {
  EXPECT_EQ(printable("é\x1b[2J\r\n\xff\u009b"), "é?[2J????");
  EXPECT_EQ(quote("a" + repeated("é", 40)), "\"a" + repeated("é", 23) + "?...\"");
}

}  // namespace
}  // namespace othello::protocol
