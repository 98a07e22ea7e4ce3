#pragma once

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/store/sql/sql.hpp"

namespace othello::store {

/// The row that `statement` stands at.
Row row_of(const SQLite::Statement& statement);

/// A full or failing disk throws `StorageFailure`, and any other fault `SQLite::Exception`.
class SqliteSql final : public Sql {
 public:
  explicit SqliteSql(SQLite::Database& database) : database_(database) {}

  Dialect dialect() const override { return Dialect::sqlite; }
  Rows execute(const std::string& text, std::span<const Value> values) override;
  void script(const std::string& text) override { database_.exec(text); }

 private:
  struct Prepared {
    Prepared(SQLite::Database& database, const std::string& text, std::size_t parameters);

    SQLite::Statement statement;
    /// To SQLite, $1 is a name like any other. These are the places of $1, $2 and so on.
    std::vector<int> places;
  };

  SQLite::Database& database_;
  std::unordered_map<std::string, Prepared> prepared_;
};

}  // namespace othello::store
