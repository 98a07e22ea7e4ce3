#pragma once

#include <algorithm>
#include <optional>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// How many games a player may have, and how many they may throw away.
class GameQuota {
 public:
  explicit GameQuota(const Core& core)
      : core_(core),
        dropped_(Rate::per_hour(core.limits.unplayed_games_per_hour)),
        dropped_at_address_(Rate::per_hour(core.limits.unplayed_games_per_hour).for_an_address()) {}

  /// Why the caller may not have another game, or else why `opponent` may not.
  Objection unless_free(const Caller& caller, std::optional<PlayerId> opponent) const {
    const Instant now = caller.arrival.instant;
    if (is_full(caller.player())) return why::too_many_games().after(retry_delay);
    if (const auto wait = std::max(dropped_.wait(caller.player().profile.id, now),
                                   dropped_at_address_.wait(caller.client->address, now)))
      return why::too_many_unplayed_games().after(*wait);
    const OnlinePlayer* other = opponent ? core_.sessions.find(*opponent) : nullptr;
    if (other != nullptr && is_full(*other)) return why::opponent_has_too_many_games();
    return std::nullopt;
  }

  /// Counts a game from the check until it is stored, and so among the player's unfinished ones.
  [[nodiscard]] Place reserve(PlayerId player) { return starting_.take(player); }

  /// The caller has ended a game before it was played. That is never refused, but their next game may be.
  void note_unplayed(const Caller& caller) {
    dropped_.use(caller.player().profile.id, caller.arrival.instant);
    dropped_at_address_.use(caller.client->address, caller.arrival.instant);
  }

 private:
  bool is_full(const OnlinePlayer& player) const {
    return is_at(core_.limits.games_per_player,
                 player.unfinished.size() + starting_.held_by(player.profile.id));
  }

  const Core& core_;
  Places<PlayerId> starting_;
  RateTable<PlayerId> dropped_;
  AddressRate dropped_at_address_;
};

}  // namespace othello::services
