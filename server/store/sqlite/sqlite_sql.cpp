#include "server/store/sqlite/sqlite_sql.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/store/sqlite/sqlite_query.hpp"

namespace othello::store {

namespace {

void bind_to(SQLite::Statement& statement, int index, const Sql::Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) {
    statement.bind(index, *number);
  } else if (const auto* real = std::get_if<double>(&value)) {
    statement.bind(index, *real);
  } else if (const auto* text = std::get_if<std::string_view>(&value)) {
    statement.bind(index, std::string(*text));
  } else if (const auto* blob = std::get_if<Blob>(&value)) {
    statement.bind(index, blob->bytes.data(), static_cast<int>(blob->bytes.size()));
  } else {
    statement.bind(index);
  }
}

Row::Cell cell_of(const SQLite::Column& column) {
  if (column.isNull()) return {};
  if (column.isInteger()) return std::int64_t{column.getInt64()};
  if (column.isFloat()) return column.getDouble();
  return column.getString();
}

}  // namespace

Row row_of(const SQLite::Statement& statement) {
  std::vector<Row::Cell> cells(statement.getColumnCount());
  for (int column = 0; column < std::ssize(cells); ++column)
    cells[column] = cell_of(statement.getColumn(column));
  return Row(std::move(cells));
}

Sql::Rows SqliteSql::execute(const std::string& text, std::span<const Value> values) {
  SQLite::Statement& statement = prepared_.try_emplace(text, database_, text).first->second;
  Query query(statement);
  int index = 0;
  for (const Value& value : values) bind_to(statement, ++index, value);
  Rows rows;
  while (query.next()) rows.push_back(row_of(statement));
  return rows;
}

}  // namespace othello::store
