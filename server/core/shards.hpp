#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "server/core/client.hpp"

namespace othello::core {

/// The shards whose rooms this node runs. A single node has all of them, without leases.
class Shards {
 public:
  explicit Shards(ShardSet held) : held_(held) {}

  void add(Lease lease) {
    held_.set(lease.shard);
    leases_[lease.shard] = lease;
  }
  /// They are about to be handed over, and take no new rooms.
  void close(ShardSet shards) { closed_ |= shards; }
  void remove(ShardSet shards) {
    held_ &= ~shards;
    closed_ &= ~shards;
  }

  ShardSet held() const { return held_; }
  ShardSet closed() const { return closed_; }
  ShardSet open() const { return held_ & ~closed_; }
  bool has(Topic topic) const { return topic.is_in(held_); }
  std::optional<Lease> lease_of(Topic topic) const { return leases_[topic.shard()]; }

  /// Moves a random code into an open shard, or else into any that is held.
  std::uint64_t place(std::uint64_t code) const {
    const ShardSet wanted = open().any() ? open() : held_;
    while (wanted.any() && !wanted[code % shard_count]) ++code;
    return code;
  }

 private:
  ShardSet held_;
  ShardSet closed_;
  std::array<std::optional<Lease>, shard_count> leases_;
};

}  // namespace othello::core
