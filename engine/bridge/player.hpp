#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"

namespace othello::bridge {

using Millis = std::chrono::milliseconds;

struct Clocks {
  Millis initial{};
  Millis increment{};
  ByColor<Millis> left;
};

/// Any answer that is no legal move is `illegal_move`. An engine that does not start, exits, or refuses a
/// command is a `crash`.
enum class Fault : std::uint8_t { time, illegal_move, crash };

/// An outside engine has failed. The message is printable.
class EngineError : public std::runtime_error {
 public:
  EngineError(Fault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

/// The caller's own number for a game, which tells it from the others that are under way.
using GameId = std::uint64_t;

/// Anything that picks moves. It may be asked about any game at any time.
class Player {
 public:
  virtual ~Player() = default;
  virtual std::string name() const = 0;
  /// Whether it can play a game that does not begin as usual.
  virtual bool takes_positions() const { return true; }
  /// A legal move in a game that is not over, or nothing if it resigns. Throws `EngineError`, after which
  /// it may be asked again: the process that failed is replaced.
  virtual std::optional<Square> choose(GameId id, const Game& game, const std::optional<Clocks>& clocks) = 0;
  /// Frees what it holds for that game, if anything. Not from within `choose`.
  virtual void end_game(GameId /*id*/) {}
};

enum class Protocol : std::uint8_t { gtp, nboard, codingame };

std::optional<Protocol> protocol_called(std::string_view name);

struct EngineSetup {
  /// For /bin/sh.
  std::string command;
  Protocol protocol = Protocol::gtp;
  /// NBoard engines need one; the other protocols have no way to give it.
  int depth = 12;
  /// For each answer. A process has at least 2 s for its first, as it has to start.
  Millis timeout = std::chrono::seconds(120);
  /// Called about ten times a second while waiting for the engine. It may throw.
  std::function<void()> while_waiting;
  /// Takes each line of the engine's standard error, made printable. Without it, they go to ours.
  std::function<void(const std::string&)> on_log;
};

/// Starts another program, which is ended with the player. Throws `EngineError`.
std::unique_ptr<Player> start_engine(const EngineSetup& setup);

}  // namespace othello::bridge
