#include <string>

#include <zlib.h>

#include "server/store/codec/record_format.hpp"
#include "server/store/codec/tournament_format.hpp"
#include "tests/fuzz/fuzz.hpp"

/// The input is a record's body. It is given a right length and checksum, or nothing would get past those.
void fuzz(std::string_view input) {
  using namespace othello;
  std::string bytes{static_cast<char>(input.size()), static_cast<char>(input.size() >> 8U)};
  bytes += input;
  const auto checksum = crc32_z(0, reinterpret_cast<const Bytef*>(input.data()), input.size());
  for (unsigned shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(checksum >> shift);

  try {
    const std::string_view piece = std::string_view(bytes).substr(2);
    tournament::Tournament entered;
    if (input.size() % 3 == 0) store::read_heading(piece);
    if (input.size() % 3 == 1) store::read_entries(piece, entered);
    if (input.size() % 6 == 2) store::read_round(piece, 8);
    if (input.size() % 6 == 5) store::read_ruling(piece);
  } catch (const store::Damaged&) {  // NOLINT(bugprone-empty-catch): the only way in which they may fail
  }

  std::optional<game::GameRecord> record;
  try {
    std::string_view rest = bytes;
    record = store::take_record(rest);
  } catch (const store::Damaged&) {
    return;
  }
  std::string again;
  store::append_record(again, *record);
  std::string_view rest = again;
  require(store::take_record(rest) == *record && rest.empty());
}
