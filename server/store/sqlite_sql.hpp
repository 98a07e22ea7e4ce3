#pragma once

#include <span>
#include <unordered_map>

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/store/sql.hpp"

namespace othello::store {

class SqliteSql final : public Sql {
 public:
  explicit SqliteSql(SQLite::Database& database) : database_(database) {}

 private:
  Rows execute(const char* text, std::span<const Value> values) override;

  SQLite::Database& database_;
  std::unordered_map<const char*, SQLite::Statement> prepared_;
};

}  // namespace othello::store
