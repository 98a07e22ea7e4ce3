#pragma once

#include <bitset>
#include <cstdint>

#include "protocol/ids.hpp"

namespace othello::ports {

using protocol::GameCode;
using protocol::PlayerId;
using protocol::TournamentCode;

/// Nodes agree on a room's shard by this number, so it cannot change while any is running.
inline constexpr int shard_count = 64;
using ShardSet = std::bitset<shard_count>;

/// What lives on one node at a time: a game, a tournament, or presence. The node with the presence shard
/// knows everyone who is online, and has the seeks, challenges and transfer codes.
struct Topic {
  enum class Kind : std::uint8_t { presence, game, tournament };
  Kind kind = Kind::presence;
  std::uint64_t code = 0;

  static constexpr Topic presence() { return {}; }
  static Topic of(GameCode game) { return {Kind::game, game.value()}; }
  static Topic of(TournamentCode tournament) { return {Kind::tournament, tournament.value()}; }
  /// Codes are random, so they are their own hash.
  int shard() const { return static_cast<int>(code % shard_count); }
  bool is_in(ShardSet shards) const { return shards[shard()]; }
  auto operator<=>(const Topic&) const = default;
};

/// A node's right to write a shard. The fencing number grows whenever a node takes the shard.
struct Lease {
  int shard = 0;
  std::int64_t fence = 0;
};

}  // namespace othello::ports
