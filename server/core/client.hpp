#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "protocol/reasons.hpp"
#include "server/ports/peer.hpp"
#include "server/ports/random.hpp"
#include "server/ports/store.hpp"
#include "server/ports/workers.hpp"

/// What every feature needs: who is connected, what they may use, and the ways to the store and the workers.
namespace othello::core {

using namespace ports;
using protocol::Refusal;

/// Takes the outcome of something that takes a while, and the time at which it came.
template <class T>
using Done = std::function<void(Outcome<T>, Moment)>;

/// How long clients are told to wait before they try again.
inline constexpr Millis retry_delay{1000};

/// The refusal for a store that cannot be written or read.
inline Refusal unavailable() {
  return why::storage_unavailable().after(retry_delay);
}
/// The same code, for a room that no node in reach has.
inline Refusal out_of_reach() {
  return why::node_unavailable().after(retry_delay);
}

/// Who is behind a connection, as far as sharing the server goes.
struct Client {
  /// What per-address limits count by.
  std::string address;
  /// The player's id, or until that is known a number of the connection's.
  std::uint64_t id = 0;
  /// The connection has closed.
  bool is_gone = false;
  /// The kind of browser or program, for a member's list of logins.
  std::string device;
};

/// For whom a piece of slow work is done.
struct Requester {
  /// Null for the server itself.
  std::shared_ptr<const Client> client;
  /// The work changes nothing, so it can be dropped once nobody is there to hear of it.
  bool only_asks = false;

  bool has_lost_interest() const { return only_asks && client && client->is_gone; }
};

}  // namespace othello::core
