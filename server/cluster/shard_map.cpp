#include "server/cluster/shard_map.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

namespace othello::cluster {

ShardSet ShardMap::set_served(NodeId node, ShardSet shards) {
  served_.erase(node);
  if (shards.any()) served_.emplace(node, shards);
  ShardSet changed;
  for (std::size_t shard = 0; shard < owners_.size(); ++shard) {
    std::optional<NodeId>& route = owners_[shard];
    if (route && (route != node || shards[shard])) continue;
    const auto server = std::ranges::find_if(served_, [&](const auto& entry) { return entry.second[shard]; });
    const auto next = server == served_.end() ? std::nullopt : std::optional(server->first);
    changed[shard] = std::exchange(route, next) != next;
  }
  return changed;
}

std::optional<NodeId> ShardMap::to(Topic topic) const {
  const std::optional<NodeId> route = owners_[topic.shard()];
  return route == self_ && !is_open(topic) ? std::nullopt : route;
}

Topic ShardMap::any(const std::function<bool(NodeId)>& is_behind) {
  const auto fitness = [&](Topic topic) {
    const auto node = to(topic);
    return std::tuple(node.has_value(), node && !is_behind(*node), node == self_);
  };
  Topic found{Topic::Kind::game, ++turn_};
  for (std::uint64_t step = 0; step < owners_.size(); ++step) {
    const Topic topic{Topic::Kind::game, turn_ + step};
    if (fitness(topic) > fitness(found)) found = topic;
  }
  return found;
}

}  // namespace othello::cluster
