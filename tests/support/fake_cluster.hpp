#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "server/cluster/ports.hpp"

namespace othello::testing {

/// What PostgreSQL's `nodes` and `shards` do.
class FakeLeaseRows {
 public:
  cluster::Holding renew(cluster::NodeId self, const cluster::Renewal& renewal, ports::Instant now) {
    nodes_[self] = now + cluster::LeaseTable::term;
    std::erase_if(nodes_, [&](const auto& node) {
      const bool has_died = dead.contains(node.first) && std::ranges::count(renewal.silent, node.first) > 0;
      return node.first == self ? renewal.resigns : renewal.may_evict && (has_died || node.second < now);
    });
    cluster::Holding holding;
    for (const auto& [node, expires] : nodes_) holding.nodes.push_back(node);
    std::size_t count = renewal.keep.count();
    for (int number = 0; number < ports::shard_count; ++number) {
      Shard& shard = shards_[number];
      if (shard.node && (!nodes_.contains(*shard.node) || (shard.node == self && !renewal.keep[number])))
        shard.node.reset();
      if (!shard.node && count < cluster::share_of(self, holding.nodes)) {
        shard = {self, shard.fence + 1};
        ++count;
      }
      if (shard.node == self) holding.leases.push_back({number, shard.fence});
    }
    return holding;
  }

  bool holds(cluster::NodeId node, ports::Lease lease) const {
    return shards_[lease.shard].node == node && shards_[lease.shard].fence == lease.fence;
  }
  std::optional<cluster::NodeId> owner(ports::Topic topic) const { return shards_[topic.shard()].node; }

  /// Those with no connection to the database.
  std::set<cluster::NodeId> dead;

 private:
  struct Shard {
    std::optional<cluster::NodeId> node;
    std::int64_t fence = 0;
  };

  std::map<cluster::NodeId, ports::Instant> nodes_;
  std::array<Shard, ports::shard_count> shards_;
};

/// One node's ends of the bus and of the lease table.
struct FakeClusterPorts final : cluster::Bus, cluster::LeaseTable {
  void listen(std::function<void(std::string_view)> listener) override { receive = std::move(listener); }
  std::size_t largest_frame() const override { return 65536; }
  void publish(cluster::NodeId to, std::string frame) override { on_publish(to, std::move(frame)); }
  void renew(const cluster::Renewal& renewal, Renewed done) override { on_renew(renewal, std::move(done)); }

  std::function<void(std::string_view)> receive;
  std::function<void(cluster::NodeId, std::string)> on_publish;
  std::function<void(const cluster::Renewal&, Renewed)> on_renew;
};

}  // namespace othello::testing
