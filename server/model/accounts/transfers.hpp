#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>

#include "server/model/accounts/secrets.hpp"

namespace othello::accounts {

/// Short codes that carry a player to another device, once. A player has one at most, and none is stored.
class Transfers {
 public:
  using Instant = std::chrono::steady_clock::time_point;
  static constexpr std::chrono::minutes lifetime{10};

  /// The code, as "M2X8-41QD".
  std::string issue(const Credential& issuer, std::uint64_t random, Instant now);
  /// Uses the code up. It is read in either case, with or without the dash or spaces.
  Outcome<Credential> redeem(std::string_view code, Instant now);
  /// Returns whether there was one.
  bool revoke(protocol::PlayerId player);
  void forget_expired(Instant now);

 private:
  using TransferCode = protocol::Code<struct TransferTag, 8>;

  struct Pending {
    Credential issuer;
    Instant expires;
  };

  std::unordered_map<TransferCode, Pending> pending_;
  std::unordered_map<protocol::PlayerId, TransferCode> by_player_;
};

}  // namespace othello::accounts
