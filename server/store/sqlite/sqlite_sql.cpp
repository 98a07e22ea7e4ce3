#include "server/store/sqlite/sqlite_sql.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <sqlite3.h>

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
    statement.bindNoCopy(index, blob->bytes.data(), static_cast<int>(blob->bytes.size()));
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

bool is_storage_failure(int code) {
  constexpr std::array codes{SQLITE_BUSY,  SQLITE_LOCKED, SQLITE_NOMEM,    SQLITE_READONLY,
                             SQLITE_IOERR, SQLITE_FULL,   SQLITE_CANTOPEN, SQLITE_PROTOCOL};
  return std::ranges::count(codes, code) > 0;
}

}  // namespace

Row row_of(const SQLite::Statement& statement) {
  std::vector<Row::Cell> cells(statement.getColumnCount());
  for (int column = 0; column < std::ssize(cells); ++column)
    cells[column] = cell_of(statement.getColumn(column));
  return Row(std::move(cells));
}

SqliteSql::Prepared::Prepared(SQLite::Database& database, const std::string& text, std::size_t parameters)
    : statement(database, text) {
  for (std::size_t number = 1; number <= parameters; ++number)
    places.push_back(statement.getIndex(("$" + std::to_string(number)).c_str()));
}

Sql::Rows SqliteSql::execute(const std::string& text, std::span<const Value> values) try {
  auto& [statement, places] = prepared_.try_emplace(text, database_, text, values.size()).first->second;
  // One that was left open would keep its read transaction, and with it the whole write-ahead log.
  const auto reset = [](SQLite::Statement* open) { open->tryReset(); };
  const std::unique_ptr<SQLite::Statement, decltype(reset)> guard(&statement, reset);
  for (std::size_t index = 0; index < values.size(); ++index)
    bind_to(statement, places.at(index), values[index]);
  Rows rows;
  while (statement.executeStep()) rows.push_back(row_of(statement));
  return rows;
} catch (const SQLite::Exception& failure) {
  if (is_storage_failure(failure.getErrorCode())) throw StorageFailure(failure.what());
  throw;
}

}  // namespace othello::store
