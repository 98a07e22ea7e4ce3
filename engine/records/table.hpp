#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/record.hpp"
#include "engine/text/table.hpp"

namespace othello::records {

/// The header of a CSV file, or of one with tabs or semicolons, that has games in one of its columns.
class Table {
 public:
  using Row = Cells;

  /// Nothing if the line has only one cell.
  static std::optional<Table> with_header(std::string_view line);

  char delimiter() const { return delimiter_; }
  /// Whether a column is called moves or the like. If none is, the header may be only a title with a comma.
  bool names_moves() const;
  bool fits(const Row& row) const { return row.size() == columns_.size(); }

  /// The cell with the moves. The first row that has moves decides the column, since one that is called
  /// "moves" may hold their number.
  std::optional<std::string_view> moves_in(const Row& row);
  /// Takes the players, the event and the date from the columns that are named so.
  void describe(Record& record, const Row& row) const;

 private:
  char delimiter_ = ',';
  /// Only their letters, in lower case.
  Row columns_;
  std::optional<std::size_t> moves_column_;
};

}  // namespace othello::records
