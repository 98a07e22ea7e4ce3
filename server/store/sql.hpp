#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "protocol/ids.hpp"
#include "server/game/time.hpp"

namespace othello::store {

struct Blob {
  std::string_view bytes;
};

/// One row of a result. A column is null, or of the type that is asked for.
class Row {
 public:
  using Cell = std::variant<std::monostate, std::int64_t, double, std::string>;

  explicit Row(std::vector<Cell> cells) : cells_(std::move(cells)) {}

  bool has(int column) const { return !std::holds_alternative<std::monostate>(cells_.at(column)); }
  std::int64_t number(int column) const { return std::get<std::int64_t>(cells_.at(column)); }
  int count(int column) const { return static_cast<int>(number(column)); }
  bool flag(int column) const { return number(column) != 0; }
  double real(int column) const { return std::get<double>(cells_.at(column)); }
  game::WallTime time(int column) const { return game::WallTime(game::Millis(number(column))); }
  const std::string& bytes(int column) const { return std::get<std::string>(cells_.at(column)); }

 private:
  std::vector<Cell> cells_;
};

/// A connection to any SQL database, for one thread. Failures throw.
class Sql {
 public:
  using Value = std::variant<std::monostate, std::int64_t, double, std::string_view, Blob>;
  using Rows = std::vector<Row>;

  virtual ~Sql() = default;

  /// `text` numbers its parameters from ?1. It is prepared once and known by its address, so it must last.
  template <class... Values>
  Rows run(const char* text, const Values&... values) {
    return execute(text, std::array<Value, sizeof...(values)>{value_of(values)...});
  }

 private:
  virtual Rows execute(const char* text, std::span<const Value> values) = 0;

  static Value value_of(std::integral auto number) { return static_cast<std::int64_t>(number); }
  static Value value_of(double number) { return number; }
  static Value value_of(game::WallTime time) { return value_of(time.time_since_epoch().count()); }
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

}  // namespace othello::store
