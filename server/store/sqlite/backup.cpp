#include "server/store/sqlite/backup.hpp"

#include <cerrno>
#include <fstream>
#include <limits>
#include <stdexcept>
#include <string>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "server/store/sql/schema.hpp"
#include "server/store/sqlite/sqlite_file.hpp"
#include "server/store/sqlite/sqlite_sql.hpp"

namespace othello::store {
namespace {

namespace fs = std::filesystem;

constexpr auto any_size = std::numeric_limits<std::uintmax_t>::max();

void sync(const fs::path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const bool is_synced = descriptor >= 0 && ::fsync(descriptor) == 0;
  const int error = errno;
  if (descriptor >= 0) ::close(descriptor);
  if (!is_synced)
    throw std::system_error(error, std::generic_category(), fmt::format("cannot write {}", path.string()));
}

/// A checked copy of a database, with whatever its write-ahead log holds. It is removed unless it is kept.
class Copy {
 public:
  Copy(const fs::path& source, const fs::path& destination)
      : destination_(fs::absolute(destination)), partial_(destination_.string() + ".partial") {
    fs::remove(partial_);
    try {
      SQLite::Database database = open_for_reading(source);
      SqliteSql(database).run("VACUUM INTO $1", partial_.string());
      inspect(partial_, any_size);
      sync(partial_);
    } catch (const std::exception& cause) {
      discard();
      throw std::runtime_error(
          fmt::format("cannot copy {} to {}: {}", source.string(), destination.string(), cause.what()));
    }
  }
  Copy(const Copy&) = delete;
  Copy& operator=(const Copy&) = delete;
  ~Copy() { discard(); }

  std::ifstream open() const { return {partial_, std::ios::binary}; }

  void keep() {
    fs::rename(partial_, destination_);
    sync(destination_.parent_path());
  }

 private:
  void discard() noexcept {
    std::error_code ignored;
    fs::remove(partial_, ignored);
  }

  fs::path destination_;
  fs::path partial_;
};

fs::path existing_database_in(const fs::path& folder) {
  if (fs::exists(database_in(folder))) return database_in(folder);
  throw std::runtime_error(
      fmt::format("there is no database in {}; give the server's --data", folder.string()));
}

/// Whether it is, or would become, one of the files of a data folder.
bool belongs_to_a_site(const fs::path& file) {
  const fs::path real = fs::weakly_canonical(fs::absolute(file));
  const std::string name = real.filename().string();
  if (fs::exists(real.parent_path() / "lock") &&
      (name == "lock" || name == "othello.db" || name.starts_with("othello.db-")))
    return true;
  // A server's database has a write-ahead log, which its header tells, and a backup has none.
  constexpr std::size_t write_version = 18;
  std::string header(write_version + 1, '\0');
  return fs::is_regular_file(file) && std::ifstream(file).read(header.data(), std::ssize(header)) &&
         header.starts_with("SQLite") && header[write_version] == 2;
}

/// Why a backup of `database` may not be written to `file`, if it may not.
const char* objection_to(const fs::path& file, const fs::path& database) {
  constexpr const char* foreign = "exists and is not an earlier backup";
  if (belongs_to_a_site(file)) return "belongs to a site's own data, which only restore replaces";
  if (!fs::exists(file)) return nullptr;
  if (!fs::is_regular_file(file) || fs::equivalent(file, database)) return foreign;
  try {
    if (inspect(file, 0) == 0) return nullptr;
  } catch (const std::runtime_error&) {
    return foreign;
  }
  SQLite::Database source = open_for_reading(database);
  return site_key_at_rest(file) == read_site_key(source) ? nullptr : "is the backup of another site";
}

/// Its log goes with it: beside another database, an old log would corrupt that one.
std::optional<fs::path> set_aside(const fs::path& database) {
  fs::path aside;
  for (int number = 1; aside.empty() || fs::exists(aside); ++number) {
    aside = database.parent_path() / fmt::format("replaced-{}", number);
  }
  for (const char* suffix : {"", "-wal", "-shm"}) {
    const fs::path part = database.string() + suffix;
    if (!fs::exists(part)) continue;
    fs::create_directory(aside);
    fs::rename(part, aside / part.filename());
  }
  if (!fs::exists(aside)) return std::nullopt;
  sync(aside);
  sync(fs::absolute(database).parent_path());
  return aside;
}

}  // namespace

void back_up(const fs::path& folder, const fs::path& file) {
  const fs::path database = existing_database_in(folder);
  if (const char* objection = objection_to(file, database))
    throw std::runtime_error(fmt::format("{} {}; choose another name", file.string(), objection));
  Copy(database, file).keep();
}

void back_up(const fs::path& folder, std::ostream& output) {
  // The copy is removed as soon as it is open, so a reader that goes away leaves nothing behind.
  std::ifstream copy =
      Copy(existing_database_in(folder), folder / fmt::format("backup-{}", ::getpid())).open();
  if (!(output << copy.rdbuf() << std::flush) || copy.peek() != std::ifstream::traits_type::eof())
    throw std::runtime_error("the backup could not be written whole");
}

std::optional<fs::path> back_up_before_upgrade(const fs::path& folder) {
  const int version = inspect(database_in(folder), 0);
  if (version == 0 || version == schema_version) return std::nullopt;
  const FolderLock lock(folder);
  fs::path file = folder / "before-upgrade.db";
  // Its damage is better told than that of a copy.
  inspect(database_in(folder));
  try {
    Copy(database_in(folder), file).keep();
  } catch (const std::runtime_error& cause) {
    throw std::runtime_error(
        fmt::format("{}. Nothing was upgraded; to do so without a copy, give --no-backups", cause.what()));
  }
  return file;
}

std::optional<fs::path> restore(const fs::path& folder, const fs::path& file) {
  if (!fs::is_regular_file(file)) throw std::runtime_error(fmt::format("there is no file {}", file.string()));
  std::string start(6, '\0');
  if (std::ifstream(file).read(start.data(), std::ssize(start)) && start != "SQLite")
    throw std::runtime_error(fmt::format("{} is not an Othello backup", file.string()));
  const FolderLock lock(folder);
  if (inspect(file, any_size) == 0) throw std::runtime_error(fmt::format("{} is empty", file.string()));
  Copy copy(file, database_in(folder));
  auto previous = set_aside(database_in(folder));
  copy.keep();
  return previous;
}

}  // namespace othello::store
