#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/records/draft.hpp"
#include "engine/text/table.hpp"

namespace othello::records {

/// The header of a CSV file, or of one with tabs or semicolons, that has games in one of its columns.
class Table {
 public:
  /// Nothing if the line has only one cell.
  static std::optional<Table> with_header(std::string_view line);

  /// For a line that would be a row with a game in one cell, if it had a header.
  static std::optional<std::size_t> column_without_header(std::string_view line);

  char delimiter() const { return delimiter_; }
  /// Whether a column is called moves or the like. If none is, the header may be only a title with a comma.
  bool names_moves() const;
  bool fits(const Cells& row) const { return row.size() == titles_.size(); }
  bool has_moves_column() const { return moves_column_.has_value(); }
  /// Whether it has a board or several moves, in the column of the moves once there is one.
  bool holds_game(const Cells& row) const;
  /// Whether it is the header again, or the totals.
  bool is_no_game(const Cells& row) const;

  /// By the first rows, since a column called "moves" may hold their number, and another their beginning.
  void choose_moves_column(std::span<const Cells> rows, Notes& notes);
  Draft read(const Cells& row, int line, Notes& notes) const;

 private:
  std::string moves_in(const Cells& row, std::size_t column) const;

  char delimiter_ = ',';
  Cells titles_;
  std::map<Fact, std::size_t> columns_;
  std::optional<std::size_t> moves_column_;
};

}  // namespace othello::records
