#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "protocol/pairing.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

/// A message, written once for all its receivers.
using Payload = std::shared_ptr<const std::string>;

/// `crowd` may wait until everything `prompt`, for any connection, has been written.
enum class Urgency : std::uint8_t { prompt, crowd };

/// One client's connection. Its functions never call back into the runtime.
class Peer {
 public:
  virtual ~Peer() = default;
  /// Messages arrive in the order sent, whatever their urgency.
  virtual void send(Payload payload, Urgency urgency) = 0;
  /// Ends the connection once what was sent has been written.
  virtual void expel() = 0;
  /// The measured round trip.
  virtual Millis lag() const = 0;

  // The rest matters only for a connection that is on another node.

  /// All that it sent before this instant has arrived.
  virtual Instant heard() const { return Instant::max(); }
  virtual void on_following(Topic /*topic*/, bool /*follows*/) {}
  /// Its `Session::seek` has changed. The connection's own node keeps a copy, for when the presence shard
  /// moves.
  virtual void on_seek(const protocol::Seek* /*seek*/) {}
  /// Leaves a message with the connection's own node, which sends it if the presence shard is lost: that a
  /// challenge is over. A later one with the same key replaces it, and null withdraws it.
  virtual void set_fallback(std::uint64_t /*key*/, const Payload& /*payload*/) {}
};

}  // namespace othello::ports
