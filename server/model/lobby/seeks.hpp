#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "protocol/pairing.hpp"
#include "server/model/game/time.hpp"

namespace othello::lobby {

struct Seek {
  protocol::Player player;
  protocol::Terms terms;
  game::Instant since;

  /// Guests count as new members.
  int rating() const;
  /// How far an opponent's rating may be from that; nothing once anyone will do.
  std::optional<int> window(game::Instant now) const;
  /// The level to offer a player who has waited in vain.
  std::optional<int> computer(game::Instant now) const;
};

/// The players who wait for quick pairing, in a pool for each set of terms. Bots have pools of their own.
class Seeks {
 public:
  using Pair = std::pair<Seek, Seek>;

  /// The player must have no other.
  void add(const Seek& seek) { pools_[key_of(seek)].push_back(seek); }
  void remove(const Seek& seek);

  /// Takes out players whose windows hold each other. Whoever has waited longest gets the nearest rating.
  std::vector<Pair> match(game::Instant now);
  /// The same in the pool of `seek` alone.
  std::vector<Pair> match(const Seek& seek, game::Instant now);

 private:
  /// With whether the players are bots.
  using Key = std::pair<protocol::Terms, bool>;
  /// Oldest first. It stays short, since close ratings are paired at once.
  using Pool = std::vector<Seek>;

  static Key key_of(const Seek& seek) { return {seek.terms, seek.player.is_bot()}; }
  static void match(Pool& pool, game::Instant now, std::vector<Pair>& pairs);

  std::map<Key, Pool> pools_;
};

}  // namespace othello::lobby
