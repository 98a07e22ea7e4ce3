#pragma once

#include <cstdint>
#include <optional>

#include "protocol/values.hpp"
#include "server/core/limits.hpp"
#include "server/core/rates.hpp"

namespace othello::core {

/// The rates that all requests count against. They belong to the player and the address, so a new connection
/// changes nothing. Only before `hello` does a connection count by itself.
class RequestRates {
 public:
  explicit RequestRates(const Limits& limits)
      : requests_(Rate::per_second(limits.requests_per_second)),
        moves_(Rate::per_second(limits.requests_per_second)),
        address_requests_(Rate::per_second(limits.requests_per_second).for_an_address()),
        actions_(Rate::per_minute(limits.actions_per_minute)),
        wrong_codes_(Rate::per_minute(limits.wrong_codes_per_minute)) {}

  // Each of these gives the time to wait, if there is no room.
  std::optional<Millis> take_request(const Client& client, Instant now) {
    return requests_.take(client.id, now);
  }
  /// Moves are counted apart, so that nothing else that a player's program sends can keep them from moving.
  std::optional<Millis> take_move(const Client& client, Instant now) { return moves_.take(client.id, now); }
  std::optional<Millis> take_from_address(const Client& client, Instant now) {
    return address_requests_.take(client.address, now);
  }
  std::optional<Millis> take_action(PlayerId player, Instant now) { return actions_.take(player, now); }
  std::optional<Millis> wait_for_guess(const Client& client, Instant now) const {
    return wrong_codes_.wait(client.id, now);
  }

  /// Counts a wrong code or token.
  void on_refusal(const Client& client, protocol::ErrorCode code, Instant now) {
    using enum protocol::ErrorCode;
    if (code == no_such_game || code == no_such_tournament || code == bad_token)
      wrong_codes_.use(client.id, now);
  }
  /// The opponent and the disk set the pace of legal moves, so the fastest bots meet no limit.
  void on_legal_move(const Client& client) { moves_.give_back(client.id); }

 private:
  RateTable<std::uint64_t> requests_;
  RateTable<std::uint64_t> moves_;
  AddressRate address_requests_;
  RateTable<PlayerId> actions_;
  RateTable<std::uint64_t> wrong_codes_;
};

}  // namespace othello::core
