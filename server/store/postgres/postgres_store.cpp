#include "server/store/postgres/postgres_store.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <sodium.h>

#include "server/store/sql/sql_tables.hpp"

namespace othello::store {

namespace {

/// For queries, which can simply be asked again on a new connection.
class PostgresReading final : public Sql {
 public:
  PostgresReading(const std::string& url, const std::atomic<bool>& is_settled)
      : sql_(url), is_settled_(is_settled) {}

  Dialect dialect() const override { return Dialect::postgres; }
  void script(const std::string& text) override { sql_.script(text); }
  Rows execute(const std::string& text, std::span<const Value> values) override {
    if (!is_settled_) throw std::runtime_error("the outcome of a commit is not known yet");
    try {
      return sql_.execute(text, values);
    } catch (const ConnectionLost&) {
      reconnect();
      return sql_.execute(text, values);
    }
  }

 private:
  /// An attempt that takes seconds to fail is not made again for each of a long queue of reads.
  void reconnect() {
    constexpr std::chrono::milliseconds long_attempt{500};
    const auto begun = std::chrono::steady_clock::now();
    if (begun < next_attempt_) throw ConnectionLost(last_loss_);
    try {
      sql_.connect();
      sql_.script("SET statement_timeout = '10s'");
    } catch (const ConnectionLost& loss) {
      if (const auto now = std::chrono::steady_clock::now(); now - begun > long_attempt)
        next_attempt_ = now + long_attempt;
      last_loss_ = loss.what();
      throw;
    }
  }

  PostgresSql sql_;
  const std::atomic<bool>& is_settled_;
  std::chrono::steady_clock::time_point next_attempt_;
  std::string last_loss_;
};

/// The writing connection holds the site's lock. PostgreSQL lets go of that only when the connection's
/// process has ended, so holding it again proves that any commit whose answer was lost is over, one way or
/// the other.
class PostgresDatabase final : public Database {
 public:
  PostgresDatabase(const std::string& url, std::optional<NodeId> node)
      : sql_(url), node_(node), play_(url, is_settled_), browse_(url, is_settled_) {
    connect_to_site(sql_);
    hold(sql_, node);
    if (!node) randombytes_buf(tenure_.data(), tenure_.size());
    sql_.run(
        "INSERT INTO site (name, value) VALUES ('server', $1) ON CONFLICT (name) DO UPDATE SET value = $1",
        Blob{tenure_});
    note_process();
  }

  Sql& reading(ports::Lane lane) override { return lane == ports::Lane::play ? play_ : browse_; }
  Sql& writing() override { return sql_; }

  void transact(bool is_exclusive, const std::function<Records()>& fill) override {
    try {
      begin();
      if (is_exclusive) lock_for_transaction(sql_, Lock::exclusive_commits);
      // The transaction fails, so every room in it reads its game again.
      if (!write_game_rows(sql_, fill()))
        throw std::runtime_error("a game was changed from a revision that is out of date");
      sql_.script("COMMIT");
    } catch (const std::exception&) {
      is_settled_ = false;
      sql_.disconnect();
      throw;
    }
  }
  std::map<int, std::int64_t> pin(ports::ShardSet shards) override {
    std::map<int, std::int64_t> fences;
    for (const Row& row : sql_.run(
             "SELECT number, fence FROM shards WHERE node = $1 AND ($2::bigint >> number) & 1 = 1 FOR SHARE",
             node_, shards.to_ullong()))
      fences[row.count(0)] = row.number(1);
    return fences;
  }
  /// The rows are only there to be locked: a member's own would clash with changes to the account.
  void lock_ratings(const std::set<protocol::PlayerId>& members) override {
    if (!node_) return;
    std::string ids;
    for (const protocol::PlayerId member : members)
      ids += fmt::format("{}{}", ids.empty() ? "" : ",", member.value());
    sql_.run(
        "INSERT INTO rating_locks SELECT unnest($1::bigint[]) ON CONFLICT (player) DO UPDATE SET player = "
        "excluded.player WHERE false",
        "{" + ids + "}");
  }

  void write_probe() override { sql_.run("UPDATE site SET value = value WHERE name = 'server'"); }

 private:
  /// A connection that broke while it was idle has cost nothing, so it is replaced unnoticed.
  void begin() {
    constexpr const char* start = "BEGIN; SET LOCAL statement_timeout = '10s'";
    try {
      sql_.script(start);
    } catch (const ConnectionLost&) {
      come_back();
      sql_.script(start);
    }
  }

  void come_back() {
    sql_.connect();
    // After a break in the network, the old process may be waiting for us still.
    sql_.run(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = $1 AND extract(epoch FROM "
        "backend_start)::text = $2",
        process_, process_start_);
    if (!try_to_hold(sql_, node_)) throw std::runtime_error("another connection still holds the site");
    note_process();
    // The games in memory would be out of date.
    if (sql_.run("SELECT 1 FROM site WHERE name = 'server' AND value = $1", Blob{tenure_}).empty())
      throw std::runtime_error("another server has used the database meanwhile: restart this one");
    is_settled_ = true;
  }

  void note_process() {
    // Other nodes wait for the locks of one that has frozen inside a transaction.
    if (node_)
      sql_.script(
          fmt::format("SET idle_in_transaction_session_timeout = '3s'; SET lock_timeout = '4s'; SET "
                      "application_name = '{}'",
                      writer_name(*node_)));
    const Row row = sql_.run(
                            "SELECT pid, extract(epoch FROM backend_start)::text FROM pg_stat_activity WHERE "
                            "pid = pg_backend_pid()")
                        .at(0);
    process_ = row.number(0);
    process_start_ = row.bytes(1);
  }

  PostgresSql sql_;
  std::optional<NodeId> node_;
  /// Stored by each server as it starts. It is random, except that all nodes have the same.
  std::string tenure_ = std::string(16, '\0');
  std::int64_t process_ = 0;
  std::string process_start_;
  /// Whether a read would see all that is ever going to be stored of the commits so far.
  std::atomic<bool> is_settled_ = true;
  PostgresReading play_;
  PostgresReading browse_;
};

}  // namespace

std::unique_ptr<Database> open_postgres(const std::string& url, std::optional<NodeId> node) {
  return std::make_unique<PostgresDatabase>(url, node);
}

Amend amend_postgres(const std::string& url, Lock lock) {
  const auto sql = std::make_shared<PostgresSql>(url);
  connect_to_site(*sql);
  return [sql, lock](const std::function<void(ports::Tables&)>& work) {
    sql->script("BEGIN");
    lock_for_transaction(*sql, lock);
    const JournalCache none;
    SqlTables tables(*sql, none);
    work(tables.all);
    sql->script("COMMIT");
  };
}

}  // namespace othello::store
