#include <algorithm>
#include <sstream>

#include "engine/records/reader.hpp"
#include "engine/records/writer.hpp"
#include "engine/text/unicode.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace othello;
using namespace othello::records;

void require_reads_back(const Record& record, Format format) {
  std::istringstream written(write(record, {format}));
  Reader reader(written);
  const auto entry = reader.next();
  const auto* again = entry ? std::get_if<Record>(&*entry) : nullptr;
  require(again != nullptr && again->game == record.game && !reader.next());
  require(format == Format::transcript || again->names == record.names);
  // A study is stored in the one and sent in the other.
  require((format != Format::sgf && format != Format::json) || tree_of(*again) == tree_of(record));
}

void read_all(const std::string& bytes) {
  std::istringstream input(bytes);
  Reader reader(input);
  while (const auto entry = reader.next()) {
    for (const Note& note : reader.take_notes()) require(printable(note.text()) == note.text());
    if (const auto* problem = std::get_if<Problem>(&*entry)) {
      require(printable(problem->text()) == problem->text());
      continue;
    }
    for (const Format format : {Format::transcript, Format::ggf, Format::pgn, Format::sgf, Format::json})
      require_reads_back(std::get<Record>(*entry), format);
  }
}

}  // namespace

/// Every record format. Those that one line of seed cannot start get a header.
void fuzz(std::string_view input) {
  std::string bytes(input);
  // So that a seed can have several lines.
  std::ranges::replace(bytes, '`', '\n');
  read_all(bytes);
  read_all("black,moves,date\n" + bytes);
  read_all(std::string("\x14\x19\x01\x01\x01\0\0\0\0\0\xe8\x07\x08\0\0\0", 16) + bytes);
  // Without games, and with two names.
  read_all(std::string("\x14\x19\x01\x01\0\0\0\0\x02\0\0\0\0\0\0\0", 16) + bytes);
}
