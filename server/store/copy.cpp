#include "server/store/copy.hpp"

#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <ranges>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "server/store/postgres/postgres_site.hpp"
#include "server/store/sqlite/journal.hpp"
#include "server/store/sqlite/sqlite_file.hpp"
#include "server/store/sqlite/sqlite_sql.hpp"

namespace othello::store {

namespace {

/// One table on its way, in the order of its primary key.
class TableCopy {
 public:
  TableCopy(SQLite::Database& from, PostgresSql& to, std::string table)
      : from_(from), to_(to), table_(std::move(table)) {
    std::map<std::int64_t, std::string> key;
    SqliteSql catalogue(from);
    for (const Row& column : catalogue.run("SELECT name, type, pk FROM pragma_table_info($1)", table_)) {
      columns_ += (columns_.empty() ? "" : ", ") + column.bytes(0);
      is_blob_.push_back(column.bytes(1) == "BLOB");
      if (column.flag(2)) key[column.number(2)] = column.bytes(0);
    }
    select_ = fmt::format("SELECT {} FROM {} ORDER BY ", columns_, table_);
    for (const auto& [place, name] : key) select_ += (place > 1 ? ", " : "") + name;
  }

  void write() {
    SQLite::Statement source(from_, select_);
    for (Sql::Rows rows = next_rows(source); !rows.empty(); rows = next_rows(source)) {
      std::string text = fmt::format("INSERT INTO {} ({}) VALUES ", table_, columns_);
      std::vector<Sql::Value> values;
      for (const Row& row : rows) {
        text += values.empty() ? "(" : ", (";
        for (std::size_t column = 0; column < is_blob_.size(); ++column) {
          values.push_back(value_in(row.cells()[column], is_blob_[column]));
          text += fmt::format("${}{}", values.size(), column + 1 < is_blob_.size() ? ", " : ")");
        }
      }
      to_.execute(text, values);
    }
  }

  /// Returns how many rows there are.
  std::int64_t verify() {
    SQLite::Statement source(from_, select_);
    to_.script(fmt::format("DECLARE copy_of_{} CURSOR FOR {}", table_, select_));
    for (std::int64_t count = 0;;) {
      const Sql::Rows rows = next_rows(source);
      if (to_.run(fmt::format("FETCH {} FROM copy_of_{}", rows_at_once, table_)) != rows)
        throw std::runtime_error(fmt::format(
            "the copy of the table {} differs after {} rows, so nothing was copied", table_, count));
      if (rows.empty()) return count;
      count += std::ssize(rows);
    }
  }

 private:
  static constexpr std::size_t rows_at_once = 500;

  static Sql::Rows next_rows(SQLite::Statement& source) {
    Sql::Rows rows;
    while (rows.size() < rows_at_once && !source.isDone() && source.executeStep())
      rows.push_back(row_of(source));
    return rows;
  }

  static Sql::Value value_in(const Row::Cell& cell, bool is_blob) {
    if (const auto* bytes = std::get_if<std::string>(&cell))
      return is_blob ? Sql::Value(Blob{*bytes}) : std::string_view(*bytes);
    if (const auto* number = std::get_if<std::int64_t>(&cell)) return *number;
    const auto* real = std::get_if<double>(&cell);
    return real != nullptr ? Sql::Value(*real) : Sql::Value();
  }

  SQLite::Database& from_;
  PostgresSql& to_;
  std::string table_;
  std::string columns_;
  std::vector<bool> is_blob_;
  std::string select_;
};

}  // namespace

std::map<std::string, std::int64_t> copy_to_postgres(const std::filesystem::path& folder,
                                                     const std::string& url) {
  if (!std::filesystem::exists(database_in(folder)))
    throw std::runtime_error(fmt::format("{} holds no site to copy", folder.string()));
  const FolderLock lock(folder);
  inspect(database_in(folder), std::numeric_limits<std::uintmax_t>::max());
  SQLite::Database from = open_for_writing(database_in(folder));
  SqliteSql catalogue(from);
  JournalCache cache;
  Journal(catalogue, cache, 0).fold_all();

  PostgresSql to(url);
  connect_to_site(to);
  hold(to);
  to.script("BEGIN");
  if (!to.run("SELECT 1 FROM players LIMIT 1").empty())
    throw std::runtime_error("the PostgreSQL database already has players: copy into an empty one");
  if (!to.run("SELECT 1 FROM library_games LIMIT 1").empty())
    throw std::runtime_error("the PostgreSQL database already has a library: copy into an empty one");
  to.script("DELETE FROM puzzles; DELETE FROM site; DELETE FROM site_time; DELETE FROM reviews");
  std::map<std::string, std::int64_t> counts;
  for (const Row& table : catalogue.run("SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> "
                                        "'journal' AND name NOT LIKE 'sqlite%'")) {
    TableCopy copy(from, to, table.bytes(0));
    copy.write();
    counts[table.bytes(0)] = copy.verify();
  }
  to.script("COMMIT; ANALYZE " + fmt::format("{}", fmt::join(std::views::keys(counts), ", ")));
  return counts;
}

}  // namespace othello::store
