#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "engine/rules/game.hpp"

namespace othello::bridge {

using Millis = std::chrono::milliseconds;

struct Clocks {
  Millis initial{};
  Millis increment{};
  ByColor<Millis> left;
};

/// An outside engine crashed, hangs, or gave an answer that is no legal move. The message says which.
class EngineError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Anything that picks moves. It may be asked about any game at any time.
class Player {
 public:
  virtual ~Player() = default;
  virtual std::string name() const = 0;
  /// Whether it can play a game that does not begin as usual.
  virtual bool takes_positions() const { return true; }
  /// A legal move in a game that is not over, or nothing if it resigns. Throws `EngineError`.
  virtual std::optional<Square> choose(const Game& game, const std::optional<Clocks>& clocks) = 0;
};

enum class Protocol : std::uint8_t { gtp, nboard };

struct EngineSetup {
  /// For /bin/sh.
  std::string command;
  Protocol protocol = Protocol::gtp;
  /// NBoard engines need one; GTP has no way to give it.
  int depth = 12;
  /// For each answer.
  std::chrono::seconds timeout{120};
  /// Called about ten times a second while waiting for the engine. It may throw.
  std::function<void()> while_waiting;
};

/// Starts another program, which is ended with the player. Throws `EngineError`.
std::unique_ptr<Player> start_engine(const EngineSetup& setup);

}  // namespace othello::bridge
