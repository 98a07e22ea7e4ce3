#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "server/model/game/time.hpp"
#include "server/ports/shards.hpp"

namespace othello::search {
class Searcher;
}

/// What the runtime needs from outside, besides the stores. The server and the simulator each bring their
/// own.
namespace othello::runtime {

using game::Duration;
using game::Instant;
using game::Millis;
using game::Moment;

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

  /// All that it sent before then has arrived.
  virtual Instant heard() const { return Instant::max(); }
  virtual void on_following(Topic /*topic*/, bool /*follows*/) {}
  /// What it is to get if the hall is lost. A later word with that key replaces this one; null withdraws it.
  virtual void set_fallback(std::uint64_t /*key*/, const Payload& /*payload*/) {}
};

class Time {
 public:
  virtual ~Time() = default;
  virtual Moment now() const = 0;
};

class Random {
 public:
  virtual ~Random() = default;
  /// Must be unguessable: codes and ids come from it.
  virtual std::uint64_t next() = 0;
};

/// Threads for slow work that is neither storage nor search, such as hashing passwords.
class Background {
 public:
  virtual ~Background() = default;
  /// As `Workers::run`.
  virtual void run(std::function<void()> work, std::function<void()> done) = 0;
};

/// Threads for searching, each with a searcher of its own.
class Workers {
 public:
  virtual ~Workers() = default;
  virtual int size() const = 0;
  /// Runs `work` on a free thread, and later `done` on the event loop. Both may outlive the runtime, but
  /// `done` is not called then.
  virtual void run(std::function<void(search::Searcher&)> work, std::function<void()> done) = 0;
};

}  // namespace othello::runtime
