#include "server/store/sqlite/sqlite_store.hpp"

#include <mutex>
#include <utility>

#include "server/store/sql/schema.hpp"
#include "server/store/sql/sql_tables.hpp"
#include "server/store/sqlite/journal.hpp"
#include "server/store/sqlite/sqlite_file.hpp"
#include "server/store/sqlite/sqlite_sql.hpp"

namespace othello::store {
namespace {

class SqliteDatabase : public Database {
 public:
  SqliteDatabase(std::shared_ptr<SQLite::Database> connection, std::size_t fold_after)
      : connection_(std::move(connection)), journal_(sql_, journal_cache, fold_after) {}

  Sql& writing() override { return sql_; }
  /// There is one writer at a time anyway.
  void transact(bool /*is_exclusive*/, const std::function<Records()>& fill) override {
    journal_.transact(fill);
  }
  /// Larger than a batch of moves, so that a disk with a few bytes free does not count as mended.
  void write_probe() override {
    sql_.run("REPLACE INTO site (name, value) VALUES ('probe', randomblob(131072))");
  }
  void tidy() override {
    if (wants_tidying()) journal_.fold_slice();
  }
  void tidy_all() override { journal_.fold_all(); }

 protected:
  bool wants_tidying() const { return journal_.wants_folding(); }

 private:
  std::shared_ptr<SQLite::Database> connection_;
  SqliteSql sql_{*connection_};
  Journal journal_;
};

/// The order of destruction matters: the readers go first, then the writer, whose closing moves the
/// write-ahead log into the database, and then the lock.
class FileDatabase final : FolderLock, WriteTurn, public SqliteDatabase {
 public:
  FileDatabase(const std::filesystem::path& folder, std::size_t fold_after)
      : FolderLock(folder),
        WriteTurn(folder),
        SqliteDatabase(open_in_turn(folder, *this), fold_after),
        play_(open_for_reading(database_in(folder))),
        browse_(open_for_reading(database_in(folder))) {}

  Sql& reading(ports::Lane lane) override { return lane == ports::Lane::play ? play_sql_ : browse_sql_; }
  void transact(bool is_exclusive, const std::function<Records()>& fill) override {
    take_turn([&] { SqliteDatabase::transact(is_exclusive, fill); });
  }
  void tidy() override {
    if (wants_tidying()) take_turn([this] { SqliteDatabase::tidy(); });
  }
  void tidy_all() override {
    take_turn([this] { SqliteDatabase::tidy_all(); });
  }

 private:
  static std::shared_ptr<SQLite::Database> open_in_turn(const std::filesystem::path& folder,
                                                        const WriteTurn& turn) {
    std::shared_ptr<SQLite::Database> opened;
    turn.take_turn(
        [&] { opened = std::make_shared<SQLite::Database>(open_for_writing(database_in(folder))); });
    return opened;
  }

  SQLite::Database play_;
  SQLite::Database browse_;
  SqliteSql play_sql_{play_};
  SqliteSql browse_sql_{browse_};
};

class MemoryDatabase final : public SqliteDatabase {
 public:
  using SqliteDatabase::SqliteDatabase;

  Sql& reading(ports::Lane /*lane*/) override { return writing(); }
  std::unique_lock<std::mutex> lock() override { return std::unique_lock(mutex_); }

 private:
  std::mutex mutex_;
};

class Amender {
 public:
  explicit Amender(const std::filesystem::path& folder)
      : lock_(lock_if_free(folder)),
        turn_(folder),
        database_(lock_ ? open_for_writing(database_in(folder)) : open_beside_server(database_in(folder))) {}

  void amend(const std::function<void(ports::Tables&)>& work) {
    const JournalCache none;
    SqlTables tables(sql_, none);
    turn_.take_turn([&] { in_transaction(sql_, [&] { work(tables.all); }); });
  }

 private:
  static std::unique_ptr<FolderLock> lock_if_free(const std::filesystem::path& folder) try {
    return std::make_unique<FolderLock>(folder);
  } catch (const FolderInUse&) {
    return nullptr;
  }

  std::unique_ptr<FolderLock> lock_;
  WriteTurn turn_;
  SQLite::Database database_;
  SqliteSql sql_{database_};
};

}  // namespace

std::unique_ptr<Database> open_sqlite(const std::filesystem::path& folder, std::size_t fold_after) {
  return std::make_unique<FileDatabase>(folder, fold_after);
}

std::shared_ptr<SQLite::Database> site_in_memory() {
  auto site = std::make_shared<SQLite::Database>(":memory:", SQLite::OPEN_READWRITE | SQLite::OPEN_NOMUTEX);
  SqliteSql sql(*site);
  sql.script("PRAGMA temp_store = MEMORY; PRAGMA secure_delete = OFF");
  migrate(sql, 0);
  return site;
}

std::unique_ptr<Database> open_in_memory(std::shared_ptr<SQLite::Database> site, std::size_t fold_after) {
  return std::make_unique<MemoryDatabase>(std::move(site), fold_after);
}

Amend amend_sqlite(const std::filesystem::path& folder) {
  return [amender = std::make_shared<Amender>(folder)](const std::function<void(ports::Tables&)>& work) {
    amender->amend(work);
  };
}

}  // namespace othello::store
