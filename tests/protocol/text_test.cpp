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

TEST(Names, LookAlikeByTheirSkeletons) {
  const auto look_alike = [](const char* one, const char* other) {
    return skeletons_of(one).resemble(skeletons_of(other));
  };
  for (const char* name :
       {"AIice", "A1ice", "ALICE", "\u0410lic\u0435", "A l i c e", "Ali\u200Dce", "\uFF21lice"})
    EXPECT_TRUE(look_alike(name, "Alice")) << name;
  EXPECT_TRUE(look_alike("\u0422\u041E\u041C", "tom"));
  EXPECT_TRUE(look_alike("T0rn", "Tom"));
  EXPECT_FALSE(look_alike("Alina", "Alice"));
  EXPECT_FALSE(look_alike("Zoë", "Zoe"));
}

TEST(Names, OfTwoPeopleMayDifferOnlyInASpace) {
  EXPECT_EQ(name_key("Jo Anne"), name_key("JOANNE"));
  EXPECT_NE(person_key("Jo Anne"), person_key("Joanne"));
  EXPECT_EQ(person_key("鈴木　一朗"), person_key("鈴木一朗"));
  EXPECT_EQ(person_key("Jo Anne"), person_key("jo \u00A0anne"));
}

/// If this fails with another ICU, members could not log in: mend `name_key`, not the number.
TEST(Names, HaveTheSameKeysAndPasswordsWithEveryIcu) {
  std::uint64_t digest = 0;
  for (CodePoint point = 1; point <= 0x10FFFF; point += point < 0x32400 || point / 0x1000 == 0xE0 ? 1 : 61) {
    if (point >= 0xD800 && point <= 0xDFFF) continue;
    const std::string text = utf8_of({'a', point, 0x0301});
    for (const char byte : name_key(text) + clean_password(text, "password"))
      digest = (digest * 1'000'003) + static_cast<unsigned char>(byte);
  }
  EXPECT_EQ(digest, 13589572972413474085U);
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
  EXPECT_EQ(quote("a" + repeated("é", 60)), "\"a" + repeated("é", 47) + "...\"");
}

}  // namespace
}  // namespace othello::protocol
