#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace othello::records {

struct RosterEntry {
  int line = 0;
  /// As the file has it, and so perhaps empty or unfit.
  std::string name;
  std::optional<int> rating;
};

struct RosterProblem {
  enum class Kind : std::uint8_t { workbook, open_quote, bad_rating };
  Kind kind = Kind::workbook;
  int line = 0;
  /// The cell that is no rating.
  std::string cell;
};

/// Reads up to `most` players from a spreadsheet's CSV or a plain list; docs/tournaments.md says what it
/// takes.
std::variant<std::vector<RosterEntry>, RosterProblem> read_roster(std::string_view bytes, std::size_t most);

}  // namespace othello::records
