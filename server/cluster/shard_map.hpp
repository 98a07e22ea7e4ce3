#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>

#include "server/cluster/ports.hpp"

namespace othello::cluster {

/// Which node to ask about each shard, from what the nodes say they serve.
///
/// A route stays until its node says otherwise or its link breaks. Nothing from that node about the shard can
/// arrive afterwards, so a follower never gets an old owner's state after a new one's.
class ShardMap {
 public:
  explicit ShardMap(NodeId self) : self_(self) {}

  /// Returns the shards whose owners have changed.
  ShardSet set_served(NodeId node, ShardSet shards);
  /// Sets the shards for which this node itself takes requests: those that it holds and is not handing over.
  void set_open(ShardSet shards) { open_ = shards; }

  bool is_open(Topic topic) const { return topic.is_in(open_); }
  /// The node to ask, or none while the shard is changing hands.
  std::optional<NodeId> to(Topic topic) const;
  /// For a room that does not exist yet: here if possible, and otherwise each shard in turn. Nodes that are
  /// behind come last.
  Topic any(const std::function<bool(NodeId)>& is_behind);

 private:
  NodeId self_;
  ShardSet open_;
  std::map<NodeId, ShardSet> served_;
  std::array<std::optional<NodeId>, ports::shard_count> owners_;
  std::uint64_t turn_ = 0;
};

}  // namespace othello::cluster
