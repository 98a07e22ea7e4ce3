#include "server/store/postgres/postgres_store.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <sodium.h>

#include "server/store/codec/record_format.hpp"
#include "server/store/postgres/postgres_site.hpp"
#include "server/store/sql/batch_writer.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/sql/sql_reader.hpp"

namespace othello::store {

namespace {

/// A statement's parameters are counted in 16 bits, and each size of batch is a statement to prepare.
constexpr std::size_t most_rows_a_statement = 64;
constexpr std::size_t columns_of_games = 8;

std::string upsert_of(std::size_t rows) {
  std::string text =
      "INSERT INTO games (code, black, white, phase, updated_at, listed, revision, record) VALUES ";
  for (std::size_t index = 0; index < rows * columns_of_games; ++index) {
    if (index % columns_of_games == 0) text += index == 0 ? "(" : "), (";
    text += fmt::format("{}?{}", index % columns_of_games == 0 ? "" : ", ", index + 1);
  }
  return text +
         ") ON CONFLICT (code) DO UPDATE SET black = excluded.black, white = excluded.white, "
         "phase = excluded.phase, updated_at = excluded.updated_at, revision = excluded.revision, "
         "record = excluded.record WHERE games.revision < excluded.revision RETURNING 1";
}

/// The writing connection holds the site's lock. PostgreSQL lets go of that only when the connection's
/// process has ended, so holding it again proves that any commit whose answer was lost is over, one way or
/// the other.
class PostgresBackend final : public Backend {
 public:
  PostgresBackend(const std::string& url, std::optional<NodeId> node)
      : sql_(url), key_(connect_to_site(sql_)), node_(node) {
    hold(sql_, node);
    if (!node) randombytes_buf(tenure_.data(), tenure_.size());
    sql_.run(
        "INSERT INTO site (name, value) VALUES ('server', ?1) ON CONFLICT (name) DO UPDATE SET value = ?1",
        Blob{tenure_});
    note_process();
  }

  const accounts::SiteKey& key() const { return key_; }
  /// Whether a read would see all that is ever going to be stored of the commits so far. For any thread.
  bool is_settled() const { return is_settled_; }

  void transact(bool changes_accounts, const std::function<Records()>& fill) override {
    try {
      begin();
      if (changes_accounts) lock_for_transaction(sql_, Lock::accounts);
      put(fill());
      sql_.script("COMMIT");
    } catch (const std::exception&) {
      is_settled_ = false;
      sql_.disconnect();
      throw;
    }
  }
  Sql& sql() override { return sql_; }
  bool contains(GameCode code) override {
    return !sql_.run("SELECT 1 FROM games WHERE code = ?1", code).empty();
  }
  std::map<int, std::int64_t> pin(runtime::ShardSet shards) override {
    std::map<int, std::int64_t> fences;
    for (const Row& row : sql_.run(
             "SELECT number, fence FROM shards WHERE node = ?1 AND (?2::bigint >> number) & 1 = 1 FOR SHARE",
             node_, shards.to_ullong()))
      fences[row.count(0)] = row.number(1);
    return fences;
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
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = ?1 AND extract(epoch FROM "
        "backend_start)::text = ?2",
        process_, process_start_);
    if (!try_to_hold(sql_, node_)) throw std::runtime_error("another connection still holds the site");
    note_process();
    // The games in memory would be out of date.
    if (sql_.run("SELECT 1 FROM site WHERE name = 'server' AND value = ?1", Blob{tenure_}).empty())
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

  void put(const Records& records) {
    // One statement cannot write a row twice.
    std::map<GameCode, const GameRecord*> newest;
    for (const GameRecord* record : records) newest[record->code] = record;
    std::deque<std::string> blobs;
    std::vector<Sql::Value> values;
    for (const auto& [code, record] : newest) {
      append_record(blobs.emplace_back(), *record);
      std::ranges::copy(Sql::values_of(code, record->players.black, record->players.white,
                                       static_cast<int>(phase_of(*record)), record->updated_at,
                                       record->is_listed(), record->revision, Blob{blobs.back()}),
                        std::back_inserter(values));
    }
    for (std::span<const Sql::Value> rest = values; !rest.empty();) {
      const std::size_t rows = std::min(rest.size() / columns_of_games, most_rows_a_statement);
      std::string& text = upserts_[rows];
      if (text.empty()) text = upsert_of(rows);
      // The transaction fails, so every room in it reads its game again.
      if (sql_.execute(text, rest.first(rows * columns_of_games)).size() != rows)
        throw std::runtime_error("a game was changed from a revision that is out of date");
      rest = rest.subspan(rows * columns_of_games);
    }
  }

  PostgresSql sql_;
  accounts::SiteKey key_;
  std::optional<NodeId> node_;
  /// Stored by each server as it starts. It is random, except that all nodes have the same.
  std::string tenure_ = std::string(16, '\0');
  std::int64_t process_ = 0;
  std::string process_start_;
  std::atomic<bool> is_settled_ = true;
  std::map<std::size_t, std::string> upserts_;
};

/// For queries, which can simply be asked again on a new connection.
class PostgresReading final : public Sql {
 public:
  PostgresReading(const std::string& url, const PostgresBackend& writing) : sql_(url), writing_(writing) {}

  Rows execute(const std::string& text, std::span<const Value> values) override {
    if (!writing_.is_settled()) throw std::runtime_error("the outcome of a commit is not known yet");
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
  const PostgresBackend& writing_;
  std::chrono::steady_clock::time_point next_attempt_;
  std::string last_loss_;
};

class PostgresStore final : public Store {
 public:
  PostgresStore(const std::string& url, const Post& post, std::optional<NodeId> node)
      : backend_(url, node),
        writer_(backend_, post),
        reading_(url, backend_),
        reader_(reading_, no_journal_, post) {}

  runtime::Stores stores() override { return {writer_, reader_, reader_, reader_}; }
  const accounts::SiteKey& site_key() const override { return backend_.key(); }

 private:
  PostgresBackend backend_;
  BatchWriter writer_;
  PostgresReading reading_;
  Unfolded no_journal_;
  SqlReader reader_;
};

}  // namespace

std::unique_ptr<Store> open_postgres(const std::string& url, const Post& post, std::optional<NodeId> node) {
  return std::make_unique<PostgresStore>(url, post, node);
}

void amend_postgres(const std::string& url, const std::function<void(accounts::AccountTable&)>& amend) {
  PostgresSql sql(url);
  connect_to_site(sql);
  SqlAccounts roll(sql);
  sql.script("BEGIN");
  lock_for_transaction(sql, Lock::accounts);
  amend(roll);
  sql.script("COMMIT");
}

}  // namespace othello::store
