#include "server/store/sqlite_store.hpp"

#include "server/store/sqlite_file.hpp"
#include "server/store/sqlite_reader.hpp"
#include "server/store/sqlite_writer.hpp"

namespace othello::store {
namespace {

class SqliteStore final : public Store {
 public:
  SqliteStore(const std::filesystem::path& folder, const Post& post, std::size_t fold_after)
      : lock_(folder),
        writer_(with_key(open_for_writing(database_in(folder))), unfolded_, fold_after, post),
        reader_(open_for_reading(database_in(folder)), unfolded_, post) {}

  runtime::Stores stores() override { return {writer_, reader_, reader_, reader_}; }
  const accounts::SiteKey& site_key() const override { return key_; }

 private:
  SQLite::Database with_key(SQLite::Database database) {
    key_ = read_site_key(database);
    return database;
  }

  FolderLock lock_;
  accounts::SiteKey key_{};
  Unfolded unfolded_;
  // The writer closes last, which moves the write-ahead log into the database and removes it.
  SqliteWriter writer_;
  SqliteReader reader_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite(const std::filesystem::path& folder, const Post& post,
                                   std::size_t fold_after) {
  return std::make_unique<SqliteStore>(folder, post, fold_after);
}

void amend_sqlite(const std::filesystem::path& folder, const std::function<void(accounts::Roll&)>& amend) {
  std::optional<FolderLock> lock;
  try {
    lock.emplace(folder);
  } catch (const FolderInUse&) {  // NOLINT(bugprone-empty-catch): seen below
  }
  SQLite::Database database =
      lock ? open_for_writing(database_in(folder)) : open_beside_server(database_in(folder));
  SqliteSql sql(database);
  SqlRoll roll(sql);
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  amend(roll);
  transaction.commit();
}

}  // namespace othello::store
