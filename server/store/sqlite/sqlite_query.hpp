#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/store/codec/record_format.hpp"
#include "server/store/sql/sql.hpp"

namespace othello::store {

/// One run of a prepared statement. It resets the statement however it ends: one left open would keep its
/// read transaction, and with it the whole write-ahead log.
class Query {
 public:
  template <class... Values>
  explicit Query(SQLite::Statement& statement, const Values&... values) : statement_(statement) {
    [[maybe_unused]] int index = 0;  // NOLINT(misc-const-correctness): only where there are no values
    (bind(++index, values), ...);
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { statement_.tryReset(); }

  void run() { statement_.exec(); }
  bool next() { return statement_.executeStep(); }
  std::int64_t number(int column) const { return statement_.getColumn(column).getInt64(); }

  /// Valid until the next row.
  std::string_view bytes(int column) const {
    const SQLite::Column value = statement_.getColumn(column);
    const auto* data = static_cast<const char*>(value.getBlob());
    return {data, static_cast<std::size_t>(value.getBytes())};
  }

  /// Calls `take` with each record in the first column of every row.
  void for_each_record(auto&& take) {
    while (next()) {
      for (std::string_view rest = bytes(0); !rest.empty();) take(take_record(rest));
    }
  }

 private:
  void bind(int index, std::int64_t number) { statement_.bind(index, number); }
  void bind(int index, game::WallTime time) { bind(index, time.time_since_epoch().count()); }
  void bind(int index, const std::string& text) { statement_.bind(index, text); }
  /// The bytes must outlive the query.
  void bind(int index, Blob blob) {
    statement_.bindNoCopy(index, blob.bytes.data(), static_cast<int>(blob.bytes.size()));
  }

  template <class Tag, int Digits>
  void bind(int index, protocol::Code<Tag, Digits> code) {
    bind(index, static_cast<std::int64_t>(code.value()));
  }

  template <class T>
  void bind(int index, const std::optional<T>& value) {
    value ? bind(index, *value) : statement_.bind(index);
  }

  SQLite::Statement& statement_;
};

}  // namespace othello::store
