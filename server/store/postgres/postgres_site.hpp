#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "server/store/postgres/postgres_sql.hpp"

/// A site's tables in PostgreSQL: the first schema of the connection's search path.
namespace othello::store {

/// Advisory locks. Each schema has its own, so several sites can share a database.
enum class Lock : std::uint8_t { migration = 1, server = 2, exclusive_commits = 3, library = 4 };

/// Waits for it, and holds it until the transaction ends.
void lock_for_transaction(PostgresSql& sql, Lock lock);

/// A node of a cluster, for as long as its process runs.
using NodeId = protocol::Code<struct NodeTag, 12>;

/// Keeps other servers out for as long as the connection lasts. Returns false if another has it. A node keeps
/// out only servers that are no nodes, and its own other connections.
bool try_to_hold(PostgresSql& sql, std::optional<NodeId> node);
/// The same, but waits a moment for a server that has just gone, and throws if it is still there.
void hold(PostgresSql& sql, std::optional<NodeId> node = {});
/// What a node's writing connection is called, so that others can end it when its lease has run out.
inline std::string writer_name(NodeId node) {
  return "othello " + node.text();
}

/// Connects, and creates or migrates the tables. Any number of servers may do so at
/// once. Throws if the database is not fit for it or is from a newer version, and leaves it as it was.
void connect_to_site(PostgresSql& sql);

}  // namespace othello::store
