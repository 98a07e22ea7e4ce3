#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/ports/peer.hpp"
#include "server/ports/workers.hpp"
#include "server/store/postgres/postgres_site.hpp"

/// What a node needs from outside. The server and the simulator each bring their own.
namespace othello::cluster {

using ports::Instant;
using ports::Millis;
using ports::Moment;
using ports::Post;
using ports::ShardSet;
using ports::Topic;
using store::NodeId;

/// Carries frames between nodes. It may lose or delay them.
class Bus {
 public:
  virtual ~Bus() = default;
  /// `receive` runs on the event loop.
  virtual void listen(std::function<void(std::string_view frame)> receive) = 0;
  /// In bytes. It may change.
  virtual std::size_t largest_frame() const = 0;
  /// Returns at once. A node may publish to itself.
  virtual void publish(NodeId to, std::string frame) = 0;
};

/// A node renews its lease, frees the shards that it does not keep, and takes free ones up to its share.
struct Renewal {
  ShardSet keep;
  /// First removes the nodes whose leases have run out, which frees their shards.
  bool may_evict = false;
  /// Only removes this node.
  bool resigns = false;
  /// Nodes that have just fallen silent. With `may_evict`, one that has no connection to the database either
  /// has died, and is removed without waiting for its lease.
  std::vector<NodeId> silent;
};

struct Holding {
  /// In order.
  std::vector<NodeId> nodes;
  std::vector<ports::Lease> leases;
};

/// Of shards; 0 for a node that is not among `nodes`.
inline std::size_t share_of(NodeId node, const std::vector<NodeId>& nodes) {
  const auto rank = static_cast<std::size_t>(std::ranges::find(nodes, node) - nodes.begin());
  if (rank == nodes.size()) return 0;
  return (ports::shard_count / nodes.size()) + (rank < ports::shard_count % nodes.size() ? 1 : 0);
}

/// The one record of which nodes there are, and whose each shard is.
class LeaseTable {
 public:
  /// By the database's clock.
  static constexpr Millis term{5000};
  static constexpr Millis renewal_interval{500};

  using Renewed = std::function<void(const std::optional<Holding>&)>;

  virtual ~LeaseTable() = default;
  /// `done` runs on the event loop later. If it gets nothing, any part of the renewal may have happened.
  virtual void renew(const Renewal& renewal, Renewed done) = 0;
  /// Between renewals, the table may extend the lease by itself, so that a busy event loop does not lose it.
  /// This is when it last began to, if the node has kept its shards ever since the last renewal that it has
  /// heard of.
  virtual std::optional<Instant> extended() const { return std::nullopt; }
};

}  // namespace othello::cluster
