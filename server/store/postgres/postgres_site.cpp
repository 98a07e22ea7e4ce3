#include "server/store/postgres/postgres_site.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>

#include <fmt/format.h>

#include "server/store/sql/schema.hpp"
#include "server/store/sql/upgrade.hpp"

namespace othello::store {

namespace {

constexpr std::string_view site_key_of_locks = "hashtext('othello ' || current_schema())";

int stored_version(PostgresSql& sql) {
  const Sql::Rows tables =
      sql.run("SELECT tablename = 'othello_schema' FROM pg_tables WHERE schemaname = current_schema()");
  if (std::ranges::any_of(tables, [](const Row& row) { return row.flag(0); }))
    return sql.run("SELECT version FROM othello_schema").at(0).count(0);
  if (!tables.empty())
    throw std::runtime_error(
        "the database holds another program's tables: give Othello a database or a schema of its own");
  return 0;
}

/// A server that has just gone may hold its lock a moment longer.
bool succeeds_soon(const std::function<bool()>& attempt) {
  for (int count = 0; count < 20; ++count) {
    if (attempt()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  return false;
}

/// An older server would misread the new rows, or drop a part of them when it writes.
void require_no_server(PostgresSql& sql) {
  const std::string lock = fmt::format("SELECT pg_try_advisory_xact_lock({}, $1)", site_key_of_locks);
  if (!succeeds_soon([&] { return sql.run(lock, static_cast<int>(Lock::server)).at(0).flag(0); }))
    throw std::runtime_error(
        "this version has to migrate the database, which an older server is using: stop all of those first");
}

}  // namespace

void lock_for_transaction(PostgresSql& sql, Lock lock) {
  sql.run(fmt::format("SELECT 1 FROM pg_advisory_xact_lock({}, $1)", site_key_of_locks),
          static_cast<int>(lock));
}

bool try_to_hold(PostgresSql& sql, std::optional<NodeId> node) {
  const std::string lock =
      fmt::format("SELECT pg_try_advisory_lock{}({}, $1)", node ? "_shared" : "", site_key_of_locks);
  return sql.run(lock, static_cast<int>(Lock::server)).at(0).flag(0) &&
         (!node || sql.run("SELECT pg_try_advisory_lock($1)", *node).at(0).flag(0));
}

void hold(PostgresSql& sql, std::optional<NodeId> node) {
  if (succeeds_soon([&] { return try_to_hold(sql, node); })) return;
  throw std::runtime_error(
      "another server is using this database: stop it, or start all of them with --nats");
}

void connect_to_site(PostgresSql& sql) {
  sql.connect();
  const Row facts =
      sql.run("SELECT current_setting('server_encoding') = 'UTF8', current_schema() IS NOT NULL").at(0);
  if (!facts.flag(0))
    throw std::runtime_error(
        "the database's encoding must be UTF8: make it with createdb -E UTF8 -T template0");
  if (!facts.flag(1)) throw std::runtime_error("the database has no schema on this user's search path");
  sql.script("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'");
  lock_for_transaction(sql, Lock::migration);
  const int version = stored_version(sql);
  if (version > schema_version)
    throw std::runtime_error(fmt::format(
        "the database is from a newer version of the server (schema {}; this one knows {}): upgrade", version,
        schema_version));
  if (version > 0 && version < schema_version) require_no_server(sql);
  migrate(sql, version);
  if (version < schema_version) sql.run("UPDATE othello_schema SET version = $1", schema_version);
  renew_skeletons(sql);
  sql.script("COMMIT");
}

}  // namespace othello::store
