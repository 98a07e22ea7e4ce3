#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <stdexcept>

/// Copies of a data folder's database. Failures throw `std::runtime_error` and lose nothing.
namespace othello::store {

/// Writes one self-contained file as of one moment, also while a server runs. A backup of the same site at
/// `file` is replaced only once the new one is complete and checked; any other file there is refused.
void back_up(const std::filesystem::path& folder, const std::filesystem::path& file);
/// The same bytes to a stream. It needs room for them in the folder meanwhile.
void back_up(const std::filesystem::path& folder, std::ostream& output);

/// If opening the folder's database would migrate it, first copies it to `before-upgrade.db` there, which the
/// version that wrote it can restore. Returns that file.
std::optional<std::filesystem::path> back_up_before_upgrade(const std::filesystem::path& folder);

/// Makes a checked copy of `file` the folder's database; no server may be running. Returns the folder that
/// the previous database was moved to, if there was one.
std::optional<std::filesystem::path> restore(const std::filesystem::path& folder,
                                             const std::filesystem::path& file);

}  // namespace othello::store
