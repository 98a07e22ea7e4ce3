#pragma once

#include <span>
#include <unordered_map>

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/store/sql/sql.hpp"

namespace othello::store {

/// The row that `statement` stands at.
Row row_of(const SQLite::Statement& statement);

class SqliteSql final : public Sql {
 public:
  explicit SqliteSql(SQLite::Database& database) : database_(database) {}

  Rows execute(const std::string& text, std::span<const Value> values) override;

 private:
  SQLite::Database& database_;
  std::unordered_map<std::string, SQLite::Statement> prepared_;
};

}  // namespace othello::store
