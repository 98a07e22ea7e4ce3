#include "server/store/sqlite/sqlite_file.hpp"

#include <cerrno>
#include <cstring>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <fcntl.h>
#include <fmt/format.h>
#include <sqlite3.h>
#include <sys/file.h>
#include <unistd.h>

#include "server/store/codec/record_format.hpp"
#include "server/store/sql/schema.hpp"
#include "server/store/sql/sql_site.hpp"
#include "server/store/sql/upgrade.hpp"
#include "server/store/sqlite/sqlite_sql.hpp"

namespace othello::store {
namespace {

namespace fs = std::filesystem;

/// "Othl", in the file's header.
constexpr int application_id = 0x4F74686C;
constexpr int busy_timeout_ms = 2000;

std::uintmax_t size_of(const fs::path& file) {
  std::error_code missing;
  const auto size = fs::file_size(file, missing);
  return missing ? 0 : size;
}

std::string uri_of(const fs::path& file) {
  return "file:" + boost::urls::encode(fs::absolute(file).lexically_normal().string(),
                                       boost::urls::unreserved_chars + "/");
}

int number(SQLite::Database& database, const char* sql) {
  return database.execAndGet(sql).getInt();
}

void check_contents(SQLite::Database& database, bool every_page) {
  if (every_page) {
    const std::string verdict = database.execAndGet("PRAGMA quick_check(1)").getString();
    if (verdict != "ok") throw Damaged(verdict.substr(verdict.rfind('\n') + 1));
  }
  read_site_key(database);
  for (const char* needed_at_start :
       {"SELECT records FROM journal", "SELECT record FROM games WHERE phase < 3 AND phase = 2"}) {
    for (const Row& row : SqliteSql(database).run(needed_at_start)) {
      for (std::string_view rest = row.bytes(0); !rest.empty();) take_record(rest);
    }
  }
}

int version_of(const fs::path& file, std::uintmax_t checked_whole) {
  const bool has_log = size_of(file.string() + "-wal") > 0;
  if (size_of(file) == 0) {
    if (has_log) throw Damaged("it is missing or empty, but its -wal file is not");
    return 0;
  }
  // Even a read-only connection would create the -wal and -shm files, unless told that nothing can change.
  SQLite::Database database(uri_of(file) + (has_log ? "" : "?immutable=1"),
                            SQLite::OPEN_READONLY | SQLite::OPEN_URI);
  const int owner = number(database, "PRAGMA application_id");
  if (owner == 0 && number(database, "SELECT count(*) FROM sqlite_schema") == 0) return 0;
  if (owner != application_id)
    throw std::runtime_error(fmt::format("{} is not an Othello database", file.string()));

  const int version = number(database, "PRAGMA user_version");
  if (version > schema_version) {
    throw std::runtime_error(
        fmt::format("{} is from a newer version of the server (schema {}; this one knows {}): upgrade",
                    file.string(), version, schema_version));
  }
  check_contents(database, size_of(file) <= checked_whole);
  return version;
}

void bring_up_to_date(SQLite::Database& database, int version) {
  SQLite::Transaction transaction(database);
  SqliteSql sql(database);
  if (version < schema_version) {
    migrate(sql, version);
    sql.script(
        fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}", application_id, schema_version));
  }
  renew_skeletons(sql);
  transaction.commit();
}

}  // namespace

fs::path database_in(const fs::path& folder) {
  return folder / "othello.db";
}

FolderLock::FolderLock(const fs::path& folder) {
  std::error_code error;
  if (fs::create_directories(folder, error)) fs::permissions(folder, fs::perms::owner_all, error);
  if (!error) {
    descriptor_ = ::open((folder / "lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    error.assign(errno, std::generic_category());
    if (descriptor_ >= 0) ::close(descriptor_);
  }
  if (error == std::errc::operation_would_block) {
    throw FolderInUse(
        fmt::format("another server is using {}, or a library is being added there: stop it first. Each "
                    "server needs its own --data",
                    folder.string()));
  }
  throw std::runtime_error(
      fmt::format("cannot use the data folder {}: {}", folder.string(), error.message()));
}

FolderLock::~FolderLock() {
  ::close(descriptor_);
}

WriteTurn::WriteTurn(const fs::path& folder)
    : folder_descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (folder_descriptor_ < 0) throw std::system_error(errno, std::generic_category(), folder.string());
}

WriteTurn::~WriteTurn() {
  ::close(folder_descriptor_);
}

void WriteTurn::take_turn(const std::function<void()>& work) const {
  while (::flock(folder_descriptor_, LOCK_EX) != 0) {
    if (errno != EINTR) throw StorageFailure(std::generic_category().message(errno));
  }
  const auto release = [](const int* descriptor) { ::flock(*descriptor, LOCK_UN); };
  const std::unique_ptr<const int, decltype(release)> guard(&folder_descriptor_, release);
  work();
}

int inspect(const fs::path& file, std::uintmax_t checked_whole) {
  const auto damaged = [&](const std::exception& cause) {
    return std::runtime_error(fmt::format("{} is damaged ({}). It was left as it is; restore a backup",
                                          file.string(), cause.what()));
  };
  try {
    return version_of(file, checked_whole);
  } catch (const Damaged& cause) {
    throw damaged(cause);
  } catch (const SQLite::Exception& cause) {
    const int code = cause.getErrorCode();
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) throw damaged(cause);
    throw std::runtime_error(fmt::format("cannot read {}: {}", file.string(), cause.what()));
  }
}

SQLite::Database open_for_writing(const fs::path& file) {
  const int version = inspect(file);
  try {
    SQLite::Database database(
        file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE | SQLite::OPEN_NOMUTEX, busy_timeout_ms);
    if (database.execAndGet("PRAGMA journal_mode = WAL").getString() != "wal") {
      throw SQLite::Exception("its file system cannot hold a write-ahead log");
    }
    // Debian builds SQLite to zero what is deleted, which would write the whole journal twice.
    database.exec(
        "PRAGMA synchronous = FULL; PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 16777216; "
        "PRAGMA temp_store = MEMORY");
    bring_up_to_date(database, version);
    return database;
  } catch (const std::runtime_error& cause) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", file.string(), cause.what()));
  }
}

SQLite::Database open_beside_server(const fs::path& file) {
  SQLite::Database database(file.string(), SQLite::OPEN_READWRITE, busy_timeout_ms);
  if (number(database, "PRAGMA user_version") != schema_version)
    throw std::runtime_error("the server that is running is of another version: restart it first");
  // Frequent checkpoints are short ones, and the server waits for each.
  database.exec("PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 100");
  return database;
}

accounts::SiteKey site_key_at_rest(const fs::path& file) {
  SQLite::Database database(uri_of(file) + "?immutable=1", SQLite::OPEN_READONLY | SQLite::OPEN_URI);
  return read_site_key(database);
}

SQLite::Database open_for_reading(const fs::path& file) {
  return {file.string(), SQLite::OPEN_READONLY | SQLite::OPEN_NOMUTEX, busy_timeout_ms};
}

void in_transaction(Sql& sql, const std::function<void()>& work) {
  sql.run("BEGIN IMMEDIATE");
  try {
    work();
    sql.run("COMMIT");
  } catch (const std::exception&) {
    try {
      sql.run("ROLLBACK");
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): after some failures, SQLite has done
                                       // so itself
    }
    throw;
  }
}

accounts::SiteKey read_site_key(SQLite::Database& database) {
  SqliteSql sql(database);
  return SqlSite(sql).key();
}

}  // namespace othello::store
