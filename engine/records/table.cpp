#include "engine/records/table.hpp"

#include <algorithm>

#include "engine/records/fields.hpp"
#include "engine/records/moves.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {

std::optional<Table> Table::with_header(std::string_view line) {
  Table table;
  table.delimiter_ = delimiter_of(line, "\t;,|");
  for (const std::string& title : split_cells(line, table.delimiter_).value_or(Row()))
    table.columns_.push_back(column_key(title));
  if (table.columns_.size() < 2) return std::nullopt;
  return table;
}

bool Table::names_moves() const {
  return std::ranges::any_of(columns_, [](std::string_view name) {
    return name.ends_with("moves") || name.ends_with("transcript") || name == "movelist" || name == "kifu";
  });
}

std::optional<std::string_view> Table::moves_in(const Row& row) {
  if (moves_column_) return *moves_column_ < row.size() ? trimmed(row[*moves_column_]) : "";
  int most = 1;
  for (std::size_t column = 0; column < row.size() && row.size() > 1; ++column) {
    const std::string_view cell = trimmed(row[column]);
    // The moves may follow a start position.
    const int squares =
        scan_moves(cell.substr(cell.find(';') == Square::count + 2 ? Square::count + 2 : 0)).squares;
    if (squares <= most || (!fits(row) && !names_moves())) continue;
    most = squares;
    moves_column_ = column;
  }
  return moves_column_ ? moves_in(row) : std::nullopt;
}

void Table::describe(Record& record, const Row& row) const {
  for (std::size_t column = 0; column < std::min(row.size(), columns_.size()); ++column) {
    const std::string& name = columns_[column];
    for (const Color color : both_colors) {
      const std::string side(word(color));
      if (name == side || name == side + "name" || name == side + "player" || name == "player" + side)
        record.names[color] = clean_text(row[column]);
    }
    if (name == "event" || name == "tournament") record.event = clean_text(row[column]);
    if (name == "date" || name == "year") read_date(record, row[column]);
  }
}

}  // namespace othello::records
