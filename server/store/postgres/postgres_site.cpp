#include "server/store/postgres/postgres_site.hpp"

#include <algorithm>
#include <chrono>
#include <functional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>

#include <fmt/format.h>
#include <sodium.h>

#include "server/ports/shards.hpp"
#include "server/store/codec/bytes.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/sql/upgrade.hpp"

namespace othello::store {

namespace {

constexpr std::string_view site_key_of_locks = "hashtext('othello ' || current_schema())";

/// The migrations are written for SQLite.
std::string for_postgres(std::string text) {
  // Names are compared and ordered by their bytes, as in SQLite.
  for (const auto& [from, to] : {std::pair<std::string_view, std::string_view>{" BLOB", " BYTEA"},
                                 {" TEXT", R"( TEXT COLLATE "C")"},
                                 {" WITHOUT ROWID", ""}}) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
  }
  return text;
}

int schema_version(PostgresSql& sql) {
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
  const std::string lock = fmt::format("SELECT pg_try_advisory_xact_lock({}, ?1)", site_key_of_locks);
  if (!succeeds_soon([&] { return sql.run(lock, static_cast<int>(Lock::server)).at(0).flag(0); }))
    throw std::runtime_error(
        "this version has to migrate the database, which an older server is using: stop all of those first");
}

}  // namespace

void lock_for_transaction(PostgresSql& sql, Lock lock) {
  sql.run(fmt::format("SELECT 1 FROM pg_advisory_xact_lock({}, ?1)", site_key_of_locks),
          static_cast<int>(lock));
}

bool try_to_hold(PostgresSql& sql, std::optional<NodeId> node) {
  const std::string lock =
      fmt::format("SELECT pg_try_advisory_lock{}({}, ?1)", node ? "_shared" : "", site_key_of_locks);
  return sql.run(lock, static_cast<int>(Lock::server)).at(0).flag(0) &&
         (!node || sql.run("SELECT pg_try_advisory_lock(?1)", *node).at(0).flag(0));
}

void hold(PostgresSql& sql, std::optional<NodeId> node) {
  if (succeeds_soon([&] { return try_to_hold(sql, node); })) return;
  throw std::runtime_error(
      "another server is using this database: stop it, or start all of them with --nats");
}

accounts::SiteKey connect_to_site(PostgresSql& sql) {
  sql.connect();
  const Row facts =
      sql.run("SELECT current_setting('server_encoding') = 'UTF8', current_schema() IS NOT NULL").at(0);
  if (!facts.flag(0))
    throw std::runtime_error(
        "the database's encoding must be UTF8: make it with createdb -E UTF8 -T template0");
  if (!facts.flag(1)) throw std::runtime_error("the database has no schema on this user's search path");
  sql.script("BEGIN; SET LOCAL idle_in_transaction_session_timeout = '10s'");
  lock_for_transaction(sql, Lock::migration);
  const int version = schema_version(sql);
  if (version > std::ssize(migrations()))
    throw std::runtime_error(fmt::format(
        "the database is from a newer version of the server (schema {}; this one knows {}): upgrade", version,
        migrations().size()));
  if (version > 0 && version < std::ssize(migrations())) require_no_server(sql);
  for (const char* step : migrations().subspan(version)) sql.script(for_postgres(step));
  upgrade_rows(sql, version, {});
  renew_skeletons(sql);
  accounts::SiteKey key{};
  if (version == 0) {
    std::string fresh(key.size(), '\0');
    randombytes_buf(fresh.data(), fresh.size());
    sql.run("INSERT INTO site (name, value) VALUES ('key', ?1)", Blob{fresh});
    sql.script(
        "DROP TABLE journal; "
        "CREATE TABLE othello_schema (version INTEGER NOT NULL); INSERT INTO othello_schema VALUES (0)");
  }
  if (sql.run("SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = 'shards'")
          .empty()) {
    sql.script(
        "CREATE TABLE nodes (id BIGINT PRIMARY KEY, expires_at TIMESTAMPTZ NOT NULL); "
        "CREATE TABLE shards (number INTEGER PRIMARY KEY, node BIGINT REFERENCES nodes ON DELETE SET NULL, "
        "fence BIGINT NOT NULL)");
    sql.run("INSERT INTO shards SELECT generate_series(0, ?1 - 1), NULL, 0", runtime::shard_count);
  }
  if (version < std::ssize(migrations()))
    sql.run("UPDATE othello_schema SET version = ?1", migrations().size());
  const Sql::Rows stored = sql.run("SELECT value FROM site WHERE name = 'key'");
  if (stored.empty() || stored.front().bytes(0).size() != key.size())
    throw Damaged("the site's key is missing");
  std::ranges::copy(stored.front().bytes(0), key.begin());
  sql.script("COMMIT");
  return key;
}

}  // namespace othello::store
