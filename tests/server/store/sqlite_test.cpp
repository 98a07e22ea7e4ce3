#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "server/store/codec/record_format.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/sqlite/backup.hpp"
#include "server/store/sqlite/sqlite_file.hpp"
#include "server/store/sqlite/sqlite_sql.hpp"
#include "server/store/sqlite/sqlite_store.hpp"
#include "tests/server/store/records.hpp"
#include "tests/support/scratch.hpp"

namespace othello::testing {
namespace {

namespace fs = std::filesystem;
using enum protocol::Status;
using ::testing::HasSubstr;

class Sqlite : public ::testing::Test {
 protected:
  static std::unique_ptr<ports::Store> open_at(const fs::path& site, std::size_t fold_after = 1000) {
    return threaded(store::open_sqlite(site, fold_after));
  }
  std::unique_ptr<ports::Store> open(std::size_t fold_after = 1000) const {
    return open_at(data, fold_after);
  }
  static accounts::SiteKey key_of(ports::Store& database) {
    return ask_of(database, [](const ports::Tables& tables) { return tables.site->key(); });
  }
  /// An empty site as that version made it.
  void make_schema(int version, const std::function<void(store::Sql&)>& fill) const {
    fs::create_directory(data);
    SQLite::Database database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    store::SqliteSql sql(database);
    store::migrate(sql, 0, version);
    sql.script(fmt::format("PRAGMA application_id = 0x4F74686C; PRAGMA user_version = {}", version));
    fill(sql);
  }
  static std::string bytes_of(const std::vector<GameRecord>& records) {
    std::string bytes;
    for (const GameRecord& record : records) store::append_record(bytes, record);
    return bytes;
  }
  void fill() const { commit(*open(), {.games = {ticking_record(1), record_of(2, finished)}}); }
  void run_sql(const char* sql) const {
    SQLite::Database(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE).exec(sql);
  }
  int count(const char* sql) const { return store::open_for_reading(file).execAndGet(sql).getInt(); }

  /// The files as a crash would leave them.
  fs::path crashed_copy() const {
    fs::copy(data, folder / "crashed");
    return folder / "crashed";
  }

  void expect_refused_untouched(const std::string& cause) const {
    const auto snapshot = [this] {
      std::map<fs::path, std::string> files;
      for (const auto& entry : fs::directory_iterator(data)) files[entry.path()] = contents_of(entry.path());
      files.erase(data / "lock");
      return files;
    };
    const auto before = snapshot();
    EXPECT_THAT(failure_of([this] { open(); }), HasSubstr(cause));
    EXPECT_TRUE(snapshot() == before);
  }

  Scratch folder;
  fs::path data = folder / "data";
  fs::path file = store::database_in(data);
};

TEST_F(Sqlite, KeepsItsOwnKey) {
  const accounts::SiteKey key = key_of(*open());
  EXPECT_EQ(key_of(*open()), key);
  EXPECT_NE(key_of(*open_at(folder / "other")), key);
  EXPECT_EQ(fs::status(data).permissions(), fs::perms::owner_all);
}

TEST_F(Sqlite, RefusesAFolderThatAnotherServerHolds) {
  const auto first = open();
  EXPECT_THAT(failure_of([this] { open(); }), HasSubstr("another server"));
  EXPECT_THAT(failure_of([this] { store::restore(data, file); }), HasSubstr("another server"));
}

TEST_F(Sqlite, RefusesANewerVersion) {
  fill();
  run_sql("PRAGMA user_version = 99");
  expect_refused_untouched("newer version");
}

TEST_F(Sqlite, MigratesTheFirstSchema) {
  make_schema(1, [](store::Sql& sql) {
    sql.run("INSERT INTO games VALUES (1, 1, 2, 2, 0, $1)", store::Blob{bytes_of({ticking_record(1)})});
  });
  const auto database = open();
  EXPECT_EQ(load(*database, 1).at(0).record, ticking_record(1));
  EXPECT_EQ(commit(*database, {.games = {revised(ticking_record(1), 2)}}), ports::Committed::stored);
}

TEST_F(Sqlite, MigratesGamesThatTheReleasesJournalAloneHolds) {
  make_schema(5, [](store::Sql& sql) {
    sql.run("INSERT INTO games (code, black, phase, updated_at, record) VALUES (1, 1, 0, 0, $1)",
            store::Blob{bytes_of({record_of(1, waiting)})});
    sql.run("INSERT INTO journal (records) VALUES ($1)",
            store::Blob{bytes_of({revised(ticking_record(1), 2), ticking_record(2), record_of(3, aborted)})});
    sql.run("INSERT INTO journal (records) VALUES ($1)",
            store::Blob{bytes_of({revised(record_of(2, finished), 2)})});
  });
  const auto database = open();
  EXPECT_EQ(ticking_in(*database), std::vector{GameCode(1)});
  EXPECT_EQ(load(*database, 2).at(0).record, revised(record_of(2, finished), 2));
  EXPECT_EQ(count("SELECT count(*) FROM games WHERE phase = 3 AND white = 2"), 1);
  EXPECT_EQ(count("SELECT unplayed FROM games WHERE code = 3"), 0);
}

TEST_F(Sqlite, RefusesAnotherProgramsDatabase) {
  fs::create_directory(data);
  run_sql("CREATE TABLE recipes (name TEXT)");
  expect_refused_untouched("not an Othello database");
}

TEST_F(Sqlite, RefusesDamage) {
  fill();
  const std::string whole = contents_of(file);
  const std::string garbage(4096, '\xA5');
  for (const std::string& bytes :
       {garbage, whole.substr(0, whole.size() / 2), whole.substr(0, whole.size() - 4096) + garbage}) {
    save(file, bytes);
    expect_refused_untouched("damaged");
  }
  save(file, whole);
  run_sql("UPDATE games SET record = substr(record, 1, 20) WHERE code = 1");
  expect_refused_untouched("damaged");

  save(file, "");
  save(file.string() + "-wal", garbage);
  expect_refused_untouched("damaged");
}

TEST_F(Sqlite, ADamagedOldGameFailsOnlyItsOwnRead) {
  fill();
  run_sql("UPDATE games SET record = x'00' WHERE code = 2");
  const auto database = open();
  EXPECT_THROW(load(*database, 2), std::bad_optional_access);
  EXPECT_EQ(load(*database, 1).size(), 1U);
}

TEST_F(Sqlite, RecoversFromACrashInTheMiddleOfAFold) {
  const auto database = open(1000);
  ports::Commit many;
  for (int code = 0; code < 1000; ++code) many.games.push_back(ticking_record(code));
  commit(*database, many);
  for (GameRecord& record : many.games) record.revision = 2;
  commit(*database, many);
  commit(*database, {.games = {revised(ticking_record(0), 3), revised(record_of(999, finished), 3)}});
  // Holding the write lock keeps the files still while they are copied.
  SQLite::Database pause(file.string(), SQLite::OPEN_READWRITE, 10'000);
  pause.exec("BEGIN IMMEDIATE");
  ASSERT_GT(count("SELECT count(*) FROM games WHERE revision = 2"), 0);
  ASSERT_LT(count("SELECT count(*) FROM games WHERE revision > 1"), 1000);
  const fs::path crashed = crashed_copy();
  pause.exec("ROLLBACK");

  const auto recovered = open_at(crashed);
  EXPECT_EQ(ticking_in(*recovered).size(), 999U);
  for (int code = 0; code < 1000; ++code)
    ASSERT_EQ(load(*recovered, code).at(0).record.revision, code % 999 == 0 ? 3 : 2);
}

TEST_F(Sqlite, TheJournalStaysShortAndIsEmptyAfterAStop) {
  auto database = open(10);
  for (int revision = 1; revision <= 96; ++revision)
    commit(*database, {.games = {revised(ticking_record(1), revision)}});
  EXPECT_EQ(count("SELECT count(*) FROM journal"), 5);
  database.reset();
  EXPECT_FALSE(fs::exists(file.string() + "-wal"));
  EXPECT_EQ(count("SELECT count(*) FROM journal"), 0);
}

TEST_F(Sqlite, RestoringBesideACrashsLogKeepsBothDatabases) {
  const auto database = open();
  commit(*database, {.games = {ticking_record(1)}});
  store::back_up(data, folder / "backup");
  commit(*database, {.games = {ticking_record(2)}});
  const fs::path crashed = crashed_copy();

  const auto previous = store::restore(crashed, folder / "backup");
  const auto restored = open_at(crashed);
  EXPECT_EQ(ticking_in(*restored).size(), 1U);
  EXPECT_EQ(key_of(*restored), key_of(*database));
  EXPECT_EQ(ticking_in(*open_at(previous.value())).size(), 2U);
}

TEST_F(Sqlite, ABackupReplacesOnlyABackup) {
  EXPECT_THAT(failure_of([this] { store::back_up(data, folder / "backup"); }), HasSubstr("no database"));
  fill();
  store::back_up(data, folder / "backup");
  store::back_up(data, folder / "backup");
  save(folder / "notes", "not a database");
  for (const fs::path& target : {folder / "notes", data}) {
    EXPECT_THAT(failure_of([&] { store::back_up(data, target); }), HasSubstr("not an earlier backup"));
  }
  EXPECT_EQ(contents_of(folder / "notes"), "not a database");
}

TEST_F(Sqlite, ABackupReplacesNeitherASiteNorTheBackupOfAnother) {
  fill();
  store::back_up(data, folder / "backup");
  const fs::path empty = folder / "empty";
  open_at(empty);
  store::restore(folder / "restored", folder / "backup");
  fs::copy(file, folder / "copied");
  fs::create_symlink(folder / "restored" / "othello.db", folder / "link");
  const std::string before = contents_of(folder / "backup");

  EXPECT_THAT(failure_of([&] { store::back_up(empty, folder / "backup"); }), HasSubstr("another site"));
  for (const fs::path& target : {file, empty / "othello.db", empty / "othello.db-wal", empty / "lock",
                                 folder / "restored" / "othello.db", folder / "copied", folder / "link"})
    EXPECT_THAT(failure_of([&] { store::back_up(data, target); }), HasSubstr("a site's own data")) << target;
  EXPECT_TRUE(contents_of(folder / "backup") == before);
}

TEST_F(Sqlite, ABadBackupRestoresNothing) {
  fill();
  const std::string before = contents_of(file);
  for (const std::string& bytes :
       {std::string(), std::string("notes"), before.substr(0, before.size() / 2)}) {
    save(folder / "backup", bytes);
    EXPECT_THAT(failure_of([this] { store::restore(data, folder / "backup"); }), HasSubstr("backup is"));
    EXPECT_TRUE(contents_of(file) == before);
  }
}

}  // namespace
}  // namespace othello::testing
