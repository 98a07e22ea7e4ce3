#pragma once

#include <memory>

#include "server/ports/workers.hpp"
#include "server/store/sql/database.hpp"

namespace othello::store {

/// The store on that database, with a thread for each lane of reads and one for commits. The latter stores
/// whatever has gathered in one transaction, so one `fsync` serves many moves. Destroying the store finishes
/// what is queued, and the database's housekeeping.
std::unique_ptr<ports::Store> threaded_store(std::unique_ptr<Database> database, ports::Post post);

}  // namespace othello::store
