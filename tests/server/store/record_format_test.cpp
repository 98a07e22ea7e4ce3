#include "server/store/codec/record_format.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "tests/server/store/records.hpp"

namespace othello::testing {
namespace {

std::string bytes_of(const GameRecord& record) {
  std::string bytes;
  store::append_record(bytes, record);
  return bytes;
}

GameRecord read(std::string_view bytes) {
  return store::take_record(bytes);
}

GameRecord with_everything() {
  GameRecord record = ticking_record(7);
  record.revision = 9;
  record.version = 8;
  record.status = protocol::Status::finished;
  record.is_public = record.is_set_up = true;
  record.result = Result::declared(Color::black, Reason::timeout);
  record.rematch = GameCode(5);
  return record;
}

TEST(RecordFormat, Version1IsTheseBytes) {
  const std::string bytes = bytes_of(with_everything());
  EXPECT_EQ(fmt::format("{:02x}", fmt::join(std::vector<unsigned char>(bytes.begin(), bytes.end()), "")),
            "3a0001fb010709080280a0f1c2b13480a0f1c2b1340102808080808101808080"
            "c0800202252be0a712b817e0a712e0a712e0a712e0a712010440000531a1f47a");
  EXPECT_EQ(read(bytes), with_everything());
}

TEST(RecordFormat, TheLargestRecordFits) {
  GameRecord record = with_everything();
  record.terms.is_balanced = true;
  record.opening_plies = 8;
  record.aborted_by = Color::white;
  record.code = GameCode(~0ULL);
  record.players = {PlayerId(~0ULL), PlayerId(~1ULL)};
  record.revision = record.version = std::numeric_limits<std::int64_t>::max();
  record.created_at = record.updated_at = game::WallTime::min();
  while (!record.game.is_over()) ASSERT_TRUE(record.game.play(*record.game.legal_moves().begin()));
  std::fill_n(record.clock.after_ply.begin(), record.game.ply(), ~0U);
  ASSERT_EQ(record.game.ply(), 60);
  EXPECT_EQ(read(bytes_of(record)), record);
  EXPECT_LT(bytes_of(record).size(), 512U);
}

TEST(RecordFormat, AnyFlippedBitOrCutIsNoticed) {
  const std::string bytes = bytes_of(with_everything());
  for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
    std::string changed = bytes;
    changed[bit / 8] = static_cast<char>(changed[bit / 8] ^ (1U << (bit % 8)));
    EXPECT_THROW(read(changed), store::Damaged) << bit;
    EXPECT_THROW(read(bytes.substr(0, bit / 8)), store::Damaged) << bit;
  }
}

}  // namespace
}  // namespace othello::testing
