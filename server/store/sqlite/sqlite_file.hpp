#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <stdexcept>

#include <SQLiteCpp/SQLiteCpp.h>

#include "server/model/accounts/guest_token.hpp"
#include "server/store/sql/sql.hpp"

/// Finding, checking and opening the database in a data folder. Failures throw `std::runtime_error` with a
/// message for the operator.
namespace othello::store {

std::filesystem::path database_in(const std::filesystem::path& folder);

class FolderInUse : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Creates the folder if need be, and keeps other servers out of it while it lives. SQLite's own locks would
/// either admit a second server or shut out backups.
class FolderLock {
 public:
  explicit FolderLock(const std::filesystem::path& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

 private:
  int descriptor_ = -1;
};

/// Has the processes that write to a folder's database take turns. SQLite's own lock would not do: its
/// waiters poll, and it does not cover the checkpoint that ends a commit, during which another connection's
/// write can corrupt the database before SQLite 3.51.3.
class WriteTurn {
 public:
  explicit WriteTurn(const std::filesystem::path& folder);
  WriteTurn(const WriteTurn&) = delete;
  WriteTurn& operator=(const WriteTurn&) = delete;
  ~WriteTurn();

  void take_turn(const std::function<void()>& work) const;

 private:
  int folder_descriptor_;
};

/// Reading every page would make start-up grow with the finished games, so by default only a small file gets
/// it.
inline constexpr std::uintmax_t checked_whole_at_start = std::uintmax_t{32} << 20U;

/// Refuses a file that is damaged, foreign or from a newer version, without writing to it. Nothing else may
/// be writing to it either. Returns its schema version: 0 if it is absent or empty.
int inspect(const std::filesystem::path& file, std::uintmax_t checked_whole = checked_whole_at_start);

/// The one connection that writes. The file is inspected first, then created or migrated.
SQLite::Database open_for_writing(const std::filesystem::path& file);
/// For small changes while a server has the folder, each in its `WriteTurn`.
SQLite::Database open_beside_server(const std::filesystem::path& file);

SQLite::Database open_for_reading(const std::filesystem::path& file);

/// It takes the write lock before `work` reads, since another process may write too.
void in_transaction(Sql& sql, const std::function<void()>& work);

accounts::SiteKey read_site_key(SQLite::Database& database);
/// Of a file that nothing is writing to.
accounts::SiteKey site_key_at_rest(const std::filesystem::path& file);

}  // namespace othello::store
