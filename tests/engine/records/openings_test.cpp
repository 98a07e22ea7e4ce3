#include "engine/records/openings.hpp"

#include <set>

#include "engine/text/ascii.hpp"
#include "tests/engine/records/reading.hpp"
#include "tests/support/shared_data.hpp"

namespace othello::records {
namespace {

using testing::black_first;

TEST(Openings, AreEachLegalAndAPositionOfTheirOwn) {
  EXPECT_GE(all_openings().size(), 40U);
  for (const auto& [name, moves] : all_openings()) EXPECT_EQ(opening_at(black_first(moves)), name);
}

TEST(Openings, AreFoundFromEveryFirstMoveOfEitherColour) {
  for (const char* moves : {"f5d6c3d3c4", "c4e3f6e6f5", "d3c5f6f5e6", "e6f4c3c4d3", "c5e6f3e3f4",
                            "f4d3c6d6c5", "e3f5c6c5d6", "d6c4f3f4e3"})
    EXPECT_EQ(opening_at(read_one(moves).game), "Tiger") << moves;
  EXPECT_EQ(opening_at(black_first("f5f6e6d6c3")), "Buffalo");
}

TEST(Openings, LastUntilTheNextNamedPosition) {
  EXPECT_EQ(last_opening(black_first("f5")), "");
  EXPECT_EQ(last_opening(black_first("f5d6c3d3")), "Perpendicular");
  EXPECT_EQ(last_opening(black_first("f5d6c3d3c4f4")), "Tiger");
  const Game tiger = black_first("f5d6c3d3c4");
  EXPECT_EQ(last_opening(Game({tiger.board(), tiger.turn()})), "Tiger");
  EXPECT_EQ(last_opening(Game({tiger.board(), opponent(tiger.turn())})), "");
}

using PublishedOpenings = testing::SharedData;

TEST_F(PublishedOpenings, AgreeWithEveryNameInTheTable) {
  std::set<std::string_view> confirmed;
  for (const Row& row : table("openings/named.tsv")) {
    const std::string_view ours = opening_at(black_first(row.at("moves")));
    if (ours.empty()) continue;
    EXPECT_THAT(lower_case(row.at("name")), HasSubstr(lower_case(ours)));
    confirmed.insert(ours);
  }
  EXPECT_EQ(confirmed.size(), all_openings().size());
}

}  // namespace
}  // namespace othello::records
