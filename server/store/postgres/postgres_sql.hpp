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

class ConnectionLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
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

  /// It takes SQLite's `?1` and `INDEXED BY`, so that both databases can share their statements.
  Rows execute(const std::string& text, std::span<const Value> values) override;
  /// Any number of statements without parameters, unprepared.
  void script(const std::string& text);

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
