#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "server/store/postgres/postgres_site.hpp"
#include "server/store/sql/database.hpp"

namespace othello::store {

/// Opens the site in the PostgreSQL database at `url`, creating its tables if need be. Throws
/// `std::runtime_error` if that cannot be reached, is from a newer version, or is held by another server.
/// Any number of nodes can have it open together.
std::unique_ptr<Database> open_postgres(const std::string& url, std::optional<NodeId> node = {});

/// Each transaction holds that lock.
Amend amend_postgres(const std::string& url, Lock lock);

}  // namespace othello::store
