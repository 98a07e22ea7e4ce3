#include <array>
#include <string>
#include <vector>

#include "server/store/codec/arena_format.hpp"
#include "server/store/codec/club_format.hpp"
#include "server/store/codec/library_format.hpp"
#include "server/store/codec/positional_tournaments.hpp"
#include "server/store/codec/record_format.hpp"
#include "server/store/codec/tournament_format.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace othello;
using namespace othello::store;

void unless_damaged(auto read) try {
  read();
} catch (const Damaged&) {  // NOLINT(bugprone-empty-catch): the only way in which a reader may fail
}

/// With a right checksum, or nothing would get past that.
std::string with_checksum(std::string_view body) {
  std::string bytes;
  append_checked(bytes, [&](Output& /*out*/) { bytes += body; });
  return bytes;
}

std::string as_tagged(std::string_view fields) {
  std::string bytes;
  append_checked(bytes, [&](Output& out) {
    out.number(3);
    out.text(fields);
  });
  return bytes;
}

void read_game(std::string_view body) {
  std::string bytes;
  append_little_endian<2>(bytes, body.size());
  bytes += with_checksum(body);
  std::string_view rest = bytes;
  const game::GameRecord record = take_record(rest);
  std::string again;
  append_record(again, record);
  rest = again;
  require(take_record(rest) == record && rest.empty());
}

void read_old_tournament(std::string_view body) {
  const std::array round{with_checksum(body.substr(body.size() / 2))};
  unless_damaged([&] { read_positional_tournament(with_checksum(body), {}); });
  read_positional_tournament(with_checksum(body.substr(0, body.size() / 2)), round);
}

}  // namespace

/// Every stored format. The first byte chooses one.
void fuzz(std::string_view input) {
  if (input.empty()) return;
  const std::string_view body = input.substr(1);
  tournament::Tournament entered;
  std::vector<library::Hit> hits;
  unless_damaged([&] {
    switch (static_cast<unsigned char>(input.front()) % 16) {
      case 0: read_heading(as_tagged(body)); break;
      case 1: read_entries(as_tagged(body), entered); break;
      case 2: read_round(as_tagged(body), 8); break;
      case 3: read_ruling(as_tagged(body)); break;
      case 4: read_club(as_tagged(body)); break;
      case 5: read_places(as_tagged(body)); break;
      case 6: read_competitor(as_tagged(body)); break;
      case 7: read_bout(as_tagged(body)); break;
      case 8: read_filed_game(body).listed(); break;
      case 9: read_hits(body, 0, 1, hits); break;
      case 10: read_review(body, 4); break;
      case 11: read_old_tournament(body); break;
      default: read_game(body);
    }
  });
}
