#include "clients/cli/terminal/wrapping.hpp"

#include <gtest/gtest.h>

namespace othello::cli {
namespace {

TEST(Wrapping, BreaksBetweenWordsAndKeepsTheLinesThatFit) {
  EXPECT_EQ(wrapped("one two three\n\n  a   b\n", 9), "one two\n  three\n\n  a   b\n");
}

TEST(Wrapping, NeverCutsACodeALinkOrACommand) {
  EXPECT_EQ(wrapped("Code ABCD-EFGH at http://example.org/ABCDEFGH", 10),
            "Code\n  ABCD-EFGH\n  at\n  http://example.org/ABCDEFGH");
  EXPECT_EQ(wrapped("Run: othello join ABCDEFGH", 12), "Run:\n  othello join ABCDEFGH");
}

TEST(Wrapping, ColoursTakeNoRoom) {
  EXPECT_EQ(wrapped("\x1b[1mone\x1b[0m two", 7), "\x1b[1mone\x1b[0m two");
}

}  // namespace
}  // namespace othello::cli
