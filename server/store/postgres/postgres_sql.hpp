#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>

#include "server/store/sql/sql.hpp"

struct pg_conn;
struct pg_result;

namespace othello::store {

class ConnectionLost : public StorageFailure {
 public:
  using StorageFailure::StorageFailure;
};

/// A connection to PostgreSQL. It never reconnects by itself, since a transaction or a lock would be gone.
class PostgresSql final : public Sql {
 public:
  /// `url` may hold a password, so no message shows it.
  explicit PostgresSql(std::string url) : url_(std::move(url)) {}

  bool is_connected() const;
  /// Drops any earlier connection first. Throws `ConnectionLost`.
  void connect();
  void disconnect();

  Dialect dialect() const override { return Dialect::postgres; }
  Rows execute(const std::string& text, std::span<const Value> values) override;
  void script(const std::string& text) override;

 private:
  using Result = std::unique_ptr<pg_result, void (*)(pg_result*)>;

  pg_conn* connection() const;
  Result succeeded(pg_result* result) const;

  std::string url_;
  std::shared_ptr<pg_conn> connection_;
  /// The statements' names.
  std::unordered_map<std::string, std::string> prepared_;
};

}  // namespace othello::store
