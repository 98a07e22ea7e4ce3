#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/ids.hpp"
#include "server/model/game/time.hpp"

namespace othello::store {

enum class Dialect : std::uint8_t { sqlite, postgres };

/// The database itself has failed, as with a full disk or a lost connection, so other statements would fail
/// too.
class StorageFailure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Blob {
  std::string_view bytes;
};

/// One row of a result. A column is null, or of the type that is asked for.
class Row {
 public:
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  explicit Row(std::vector<Cell> cells) : cells_(std::move(cells)) {}

  const std::vector<Cell>& cells() const { return cells_; }
  bool operator==(const Row&) const = default;
  bool has(int column) const { return !std::holds_alternative<std::monostate>(cells_.at(column)); }
  std::int64_t number(int column) const { return std::get<std::int64_t>(cells_.at(column)); }
  int count(int column) const { return static_cast<int>(number(column)); }
  bool flag(int column) const { return number(column) != 0; }
  double real(int column) const { return std::get<double>(cells_.at(column)); }
  game::WallTime time(int column) const { return game::WallTime(game::Millis(number(column))); }
  game::SiteTime site_time(int column) const { return game::SiteTime(game::Millis(number(column))); }
  const std::string& bytes(int column) const { return std::get<std::string>(cells_.at(column)); }

  /// For a column that may be null. `T` is text, or is made from a number.
  template <class T>
  std::optional<T> maybe(int column) const {
    if (!has(column)) return std::nullopt;
    if constexpr (std::is_same_v<T, std::string>) {
      return bytes(column);
    } else if constexpr (std::is_same_v<T, game::WallTime>) {
      return time(column);
    } else {
      return T(number(column));
    }
  }

 private:
  std::vector<Cell> cells_;
};

/// A connection to any SQL database, for one thread. Failures throw.
class Sql {
 public:
  using Value = std::variant<std::monostate, std::int64_t, double, std::string_view, Blob>;
  using Rows = std::vector<Row>;

  virtual ~Sql() = default;

  /// They refer to the texts and blobs that are given.
  template <class... Values>
  static std::array<Value, sizeof...(Values)> values_of(const Values&... values) {
    return {value_of(values)...};
  }

  /// `text` numbers its parameters from $1. It is prepared on its first run.
  template <class... Values>
  Rows run(const std::string& text, const Values&... values) {
    return execute(text, values_of(values...));
  }
  /// The same, for the number of rows alone.
  template <class... Values>
  int count_rows(const std::string& text, const Values&... values) {
    return static_cast<int>(run(text, values...).size());
  }
  /// What to put after a table's name to have that index used. Without statistics, SQLite cannot choose
  /// between partial indexes.
  std::string index_hint(const std::string& index) const {
    return dialect() == Dialect::sqlite ? "INDEXED BY " + index : "";
  }

  virtual Dialect dialect() const = 0;
  virtual Rows execute(const std::string& text, std::span<const Value> values) = 0;
  /// Any number of statements without parameters, unprepared.
  virtual void script(const std::string& text) = 0;

 private:
  static Value value_of(std::integral auto number) { return static_cast<std::int64_t>(number); }
  static Value value_of(double number) { return number; }
  static Value value_of(game::Millis span) { return value_of(span.count()); }
  static Value value_of(game::WallTime time) { return value_of(time.time_since_epoch().count()); }
  static Value value_of(game::SiteTime time) { return value_of(time.time_since_epoch().count()); }
  static Value value_of(std::string_view text) { return text; }
  static Value value_of(Blob blob) { return blob; }
  template <class Tag, int Digits>
  static Value value_of(protocol::Code<Tag, Digits> code) {
    return value_of(code.value());
  }
  template <class T>
  static Value value_of(const std::optional<T>& item) {
    return item ? value_of(*item) : Value();
  }
};

/// Those in the first column.
template <class Code>
std::vector<Code> codes_in(const Sql::Rows& rows) {
  std::vector<Code> codes;
  codes.reserve(rows.size());
  for (const Row& row : rows) codes.emplace_back(row.number(0));
  return codes;
}

}  // namespace othello::store
