#include "server/store/codec/tournament_format.hpp"

#include <string>
#include <string_view>
#include <vector>

#include <gtest/gtest.h>

namespace othello::testing {
namespace {

/// A round's record with these tagged fields.
std::string record_with(std::string_view fields) {
  std::string bytes;
  store::append_checked(bytes, [&](store::Output& out) {
    out.number(3);
    out.text(fields);
  });
  return bytes;
}

TEST(TournamentFormat, ARoundIsTheseFields) {
  using namespace std::string_view_literals;
  const tournament::Round round{{{{0, 1}, {}, {{64, 0}}, /*is_forfeit=*/true}}, {2}};
  const std::string bytes =
      record_with("\x0a\x0e\x0a\x04\x08\x00\x10\x01\x1a\x04\x08\x40\x10\x00\x20\x01\x10\x02"sv);
  EXPECT_EQ(store::write_round(round), bytes);
  EXPECT_EQ(store::read_round(bytes, 3), round);
  EXPECT_THROW(store::read_round(bytes, 2), store::Damaged);
}

TEST(TournamentFormat, AFieldThatIsNotKnownIsRefusedAndNotDropped) {
  EXPECT_EQ(store::read_round(record_with("\x10\x02"), 3).byes, std::vector{2});
  EXPECT_THROW(store::read_round(record_with("\x10\x02\x78\x01"), 3), store::Damaged);
}

TEST(TournamentFormat, AHeadingKeepsWhenItFinishedAndWhoServes) {
  const tournament::Tournament whole{.co_directors = {game::PlayerId(7)},
                                     .serving = {game::PlayerId(7)},
                                     .finished_at = game::WallTime(game::Millis(5)),
                                     .import_checksum = 4'000'000'000};
  const tournament::Tournament read = store::read_heading(store::write_heading(whole)).tournament;
  EXPECT_EQ(read.finished_at, whole.finished_at);
  EXPECT_EQ(read.serving, whole.serving);
  EXPECT_EQ(read.import_checksum, whole.import_checksum);
}

}  // namespace

}  // namespace othello::testing
