#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>

#include "server/store/sql/store.hpp"

namespace othello::store {

/// How many records the journal gathers before a fold. More saves work, and costs memory and start-up time.
inline constexpr std::size_t default_fold_after = 50'000;

/// Opens the SQLite database in `folder`, creating both if need be. Throws `std::runtime_error`, and leaves
/// the database as it was, if that is damaged, from a newer version, or held by another server.
std::unique_ptr<Store> open_sqlite(const std::filesystem::path& folder, const Post& post,
                                   std::size_t fold_after = default_fold_after);

/// Runs `amend` in a transaction on the database in `folder`, whether or not a server is using it.
void amend_sqlite(const std::filesystem::path& folder,
                  const std::function<void(accounts::AccountTable&)>& amend);

}  // namespace othello::store
