#pragma once

#include <memory>
#include <string>

#include "server/cluster/ports.hpp"

namespace othello::cluster {

/// The site's tables must exist. It has a connection and a thread of its own, so no commit delays a renewal.
std::unique_ptr<LeaseTable> open_postgres_leases(const std::string& url, NodeId self, Post post);

}  // namespace othello::cluster
