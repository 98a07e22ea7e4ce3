#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>

namespace othello::store {

/// Copies the SQLite site in `folder` into the PostgreSQL database at `url`, reads every row back, and
/// returns how many each table has. No server may be using either, and the latter must have no players yet.
/// Throws `std::runtime_error`, and has then copied nothing.
std::map<std::string, std::int64_t> copy_to_postgres(const std::filesystem::path& folder,
                                                     const std::string& url);

}  // namespace othello::store
