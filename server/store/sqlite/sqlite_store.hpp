#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>

#include "server/store/sql/database.hpp"

namespace SQLite {
class Database;
}

namespace othello::store {

/// How many records the journal gathers before a fold. More saves work, and costs memory and start-up time.
inline constexpr std::size_t default_fold_after = 50'000;

/// Opens the SQLite database in `folder`, creating both if need be. Throws `std::runtime_error`, and leaves
/// the database as it was, if that is damaged, from a newer version, or held by another server.
std::unique_ptr<Database> open_sqlite(const std::filesystem::path& folder,
                                      std::size_t fold_after = default_fold_after);

/// An empty site that has no file.
std::shared_ptr<SQLite::Database> site_in_memory();
/// The same code on such a site. Opening it anew is like a restart after a crash.
std::unique_ptr<Database> open_in_memory(std::shared_ptr<SQLite::Database> site = site_in_memory(),
                                         std::size_t fold_after = default_fold_after);

/// If no server has the folder, none can start there for as long as the result lives.
Amend amend_sqlite(const std::filesystem::path& folder);

}  // namespace othello::store
