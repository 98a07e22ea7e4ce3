#include "engine/search/tree.hpp"
#include "tests/support/shared_data.hpp"

namespace othello::testing {
namespace {

using PublishedPerft = SharedData;

TEST_F(PublishedPerft, ToDepth11InBothOrders) {
  std::ifstream file(folder() / "perft.txt");
  int deepest = 0;
  for (std::string line; deepest < 11 && std::getline(file, line);) {
    std::uint64_t leaves = 0;
    if (line.starts_with('#')) continue;
    std::istringstream(line) >> deepest >> leaves;
    for (const Color first : both_colors)
      EXPECT_EQ(search::perft(Position::standard(first), deepest), leaves) << line;
  }
  EXPECT_EQ(deepest, 11);
}

TEST(Perft, CountsPassesAndEarlyEnds) {
  EXPECT_EQ(search::perft(Position::standard(Color::white), 0), 1U);
  // Passes first appear at depth 9, and games that have ended at depth 10.
  EXPECT_EQ(search::perft(Position::standard(Color::white), 10), 24'571'284U);
}

}  // namespace
}  // namespace othello::testing
