#include "server/store/postgres/postgres_sql.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <libpq-fe.h>
#include <spdlog/spdlog.h>

#include "engine/text/ascii.hpp"

namespace othello::store {

namespace {

/// From pg_type.
namespace oid {
constexpr Oid boolean = 16;
constexpr Oid int8 = 20;
constexpr Oid int2 = 21;
constexpr Oid int4 = 23;
constexpr Oid float8 = 701;
}  // namespace oid

std::string first_line(std::string_view message) {
  return std::string(take_until(message, '\n'));
}

/// By the class of its SQLSTATE: a lost connection, a read-only database, a deadlock, a want of disk or
/// memory, a lock or a statement that timed out, or a fault of the system.
bool is_storage_state(std::string_view state) {
  constexpr auto classes = std::to_array<std::string_view>({"08", "25", "40", "53", "55", "57", "58"});
  return std::ranges::count(classes, state.substr(0, 2)) > 0;
}

/// Results come in binary, in which numbers are big-endian.
Row::Cell binary_cell(const PGresult* result, int row, int column) {
  if (PQgetisnull(result, row, column) == 1) return {};
  const std::string_view bytes(PQgetvalue(result, row, column), PQgetlength(result, row, column));
  const Oid type = PQftype(result, column);
  if (type != oid::boolean && type != oid::int2 && type != oid::int4 && type != oid::int8 &&
      type != oid::float8)
    return std::string(bytes);
  std::uint64_t bits = static_cast<signed char>(bytes.front()) < 0 ? ~std::uint64_t{0} : 0;
  for (const char byte : bytes) bits = bits << 8U | static_cast<unsigned char>(byte);
  if (type == oid::float8) return std::bit_cast<double>(bits);
  return static_cast<std::int64_t>(bits);
}

std::string parameter_of(const Sql::Value& value) {
  if (const auto* number = std::get_if<std::int64_t>(&value)) return std::to_string(*number);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{}", *real);
  if (const auto* text = std::get_if<std::string_view>(&value)) return std::string(*text);
  const auto* blob = std::get_if<Blob>(&value);
  return blob != nullptr ? std::string(blob->bytes) : "";
}

}  // namespace

bool PostgresSql::is_connected() const {
  return connection_ && PQstatus(connection_.get()) == CONNECTION_OK;
}

void PostgresSql::disconnect() {
  connection_.reset();
  prepared_.clear();
}

void PostgresSql::connect() {
  disconnect();
  // libpq's own complaint would quote the address.
  PQconninfoOption* parts = PQconninfoParse(url_.c_str(), nullptr);
  if (parts == nullptr)
    throw ConnectionLost(
        "that is not a PostgreSQL address; in a password, write signs such as % and / as %25 and %2F");
  PQconninfoFree(parts);
  // The address comes last, so it can override these. They bound the wait for a server that has vanished, and
  // keep away from a standby, which may be behind.
  const std::array<const char*, 9> names{"connect_timeout",
                                         "tcp_user_timeout",
                                         "keepalives_idle",
                                         "keepalives_interval",
                                         "fallback_application_name",
                                         "client_encoding",
                                         "target_session_attrs",
                                         "dbname",
                                         nullptr};
  const std::array<const char*, 9> values{"3",    "10000",      "5",          "2",    "othello",
                                          "UTF8", "read-write", url_.c_str(), nullptr};
  connection_.reset(PQconnectdbParams(names.data(), values.data(), /*expand_dbname=*/1), PQfinish);
  if (!is_connected())
    throw ConnectionLost("cannot reach PostgreSQL: " + first_line(PQerrorMessage(connection_.get())));
  PQsetNoticeProcessor(
      connection_.get(),
      [](void* /*context*/, const char* notice) { spdlog::debug("PostgreSQL: {}", first_line(notice)); },
      nullptr);
  // A move counts as stored only once it is on disk, whatever the database's defaults. Stricter values stay.
  script(
      "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = "
      "'off'; "
      "SET default_transaction_isolation = 'read committed'; SET tcp_keepalives_idle = 5; SET "
      "tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3");
}

PGconn* PostgresSql::connection() const {
  if (!is_connected()) throw ConnectionLost("there is no connection to PostgreSQL");
  return connection_.get();
}

PostgresSql::Result PostgresSql::succeeded(PGresult* result) const {
  Result owned(result, PQclear);
  const ExecStatusType status = PQresultStatus(result);
  if (status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK) return owned;
  // Further lines can quote a row, which may hold a password's hash.
  const std::string message = first_line(PQerrorMessage(connection_.get()));
  const char* severity = PQresultErrorField(result, PG_DIAG_SEVERITY_NONLOCALIZED);
  if (!is_connected() || severity == nullptr || severity != std::string_view("ERROR"))
    throw ConnectionLost(message);
  const char* state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
  if (state == nullptr || is_storage_state(state)) throw StorageFailure(message);
  throw std::runtime_error(message);
}

void PostgresSql::script(const std::string& text) {
  succeeded(PQexec(connection(), text.c_str()));
}

Sql::Rows PostgresSql::execute(const std::string& text, std::span<const Value> values) {
  auto statement = prepared_.find(text);
  if (statement == prepared_.end()) {
    const std::string name = "s" + std::to_string(prepared_.size());
    succeeded(PQprepare(connection(), name.c_str(), text.c_str(), 0, nullptr));
    statement = prepared_.emplace(text, name).first;
  }
  std::vector<std::string> texts(values.size());
  std::vector<const char*> pointers(values.size());
  std::vector<int> lengths(values.size());
  std::vector<int> is_binary(values.size());
  for (std::size_t index = 0; index < values.size(); ++index) {
    texts[index] = parameter_of(values[index]);
    pointers[index] = std::holds_alternative<std::monostate>(values[index]) ? nullptr : texts[index].c_str();
    lengths[index] = static_cast<int>(texts[index].size());
    is_binary[index] = std::holds_alternative<Blob>(values[index]) ? 1 : 0;
  }
  const Result result =
      succeeded(PQexecPrepared(connection(), statement->second.c_str(), static_cast<int>(values.size()),
                               pointers.data(), lengths.data(), is_binary.data(), /*resultFormat=*/1));
  Rows rows;
  for (int row = 0; row < PQntuples(result.get()); ++row) {
    std::vector<Row::Cell> cells(PQnfields(result.get()));
    for (int column = 0; column < std::ssize(cells); ++column)
      cells[column] = binary_cell(result.get(), row, column);
    rows.emplace_back(std::move(cells));
  }
  return rows;
}

}  // namespace othello::store
