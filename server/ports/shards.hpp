#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <optional>

#include "protocol/ids.hpp"

namespace othello::runtime {

/// Nodes agree on a room's shard by this number, so it cannot change while any is running.
inline constexpr int shard_count = 64;
using ShardSet = std::bitset<shard_count>;

/// What lives on one node at a time: a game, a tournament, or the hall. The hall knows who is online, and has
/// the seeks, challenges and transfer codes.
struct Topic {
  enum class Kind : std::uint8_t { presence, game, tournament };

  Kind kind = Kind::presence;
  std::uint64_t code = 0;

  static constexpr Topic presence() { return {}; }
  static Topic of(protocol::GameCode game) { return {Kind::game, game.value()}; }
  static Topic of(protocol::TournamentCode tournament) { return {Kind::tournament, tournament.value()}; }

  /// Codes are random, so they are their own hash.
  int shard() const { return static_cast<int>(code % shard_count); }
  bool is_in(ShardSet shards) const { return shards[shard()]; }
  auto operator<=>(const Topic&) const = default;
};

/// A shard's fencing number grows whenever a node takes it.
struct Lease {
  int shard = 0;
  std::int64_t fence = 0;
};

/// The shards whose rooms this server runs. One that is alone has all of them, without leases.
class Shards {
 public:
  explicit Shards(bool is_alone) : held_(is_alone ? ShardSet().set() : ShardSet()) {}

  void add(Lease lease) {
    held_.set(lease.shard);
    leases_[lease.shard] = lease;
  }
  /// They are about to be handed over.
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

}  // namespace othello::runtime
