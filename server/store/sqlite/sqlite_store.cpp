#include "server/store/sqlite/sqlite_store.hpp"

#include "server/store/sql/batch_writer.hpp"
#include "server/store/sql/sql_reader.hpp"
#include "server/store/sqlite/journal.hpp"
#include "server/store/sqlite/sqlite_file.hpp"
#include "server/store/sqlite/sqlite_sql.hpp"

namespace othello::store {
namespace {

class SqliteBackend final : public Backend {
 public:
  SqliteBackend(SQLite::Database& database, Unfolded& unfolded, std::size_t fold_after)
      : database_(database), journal_(database, unfolded, fold_after) {}

  void transact(bool /*changes_accounts*/, const std::function<Records()>& fill) override {
    // It takes the lock before it reads, since `othello-server admin` may write too.
    SQLite::Transaction transaction(database_, SQLite::TransactionBehavior::IMMEDIATE);
    const Records records = fill();
    journal_.append(records);
    transaction.commit();
    journal_.confirm(records);
  }
  Sql& sql() override { return sql_; }
  bool contains(GameCode code) override { return journal_.contains(code); }
  /// Larger than a batch of moves, so that a disk with a few bytes free does not count as mended.
  void write_probe() override {
    sql_.run("REPLACE INTO site (name, value) VALUES ('probe', randomblob(131072))");
  }
  void tidy() override {
    if (journal_.wants_folding()) journal_.fold_slice();
  }
  void tidy_all() override { journal_.fold_all(); }

 private:
  SQLite::Database& database_;
  SqliteSql sql_{database_};
  Journal journal_;
};

class SqliteStore final : public Store {
 public:
  SqliteStore(const std::filesystem::path& folder, const Post& post, std::size_t fold_after)
      : lock_(folder),
        for_writing_(open_for_writing(database_in(folder))),
        key_(read_site_key(for_writing_)),
        backend_(for_writing_, unfolded_, fold_after),
        writer_(backend_, post),
        for_reading_(open_for_reading(database_in(folder))),
        reader_(reading_, unfolded_, post) {}

  runtime::Stores stores() override { return {writer_, reader_, reader_, reader_}; }
  const accounts::SiteKey& site_key() const override { return key_; }

 private:
  FolderLock lock_;
  // It closes last, which moves the write-ahead log into the database and removes it.
  SQLite::Database for_writing_;
  accounts::SiteKey key_;
  Unfolded unfolded_;
  SqliteBackend backend_;
  BatchWriter writer_;
  SQLite::Database for_reading_;
  SqliteSql reading_{for_reading_};
  SqlReader reader_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite(const std::filesystem::path& folder, const Post& post,
                                   std::size_t fold_after) {
  return std::make_unique<SqliteStore>(folder, post, fold_after);
}

void amend_sqlite(const std::filesystem::path& folder,
                  const std::function<void(accounts::AccountTable&)>& amend) {
  std::optional<FolderLock> lock;
  try {
    lock.emplace(folder);
  } catch (const FolderInUse&) {  // NOLINT(bugprone-empty-catch): seen below
  }
  SQLite::Database database =
      lock ? open_for_writing(database_in(folder)) : open_beside_server(database_in(folder));
  SqliteSql sql(database);
  SqlAccounts roll(sql);
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  amend(roll);
  transaction.commit();
}

}  // namespace othello::store
