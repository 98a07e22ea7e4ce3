#pragma once

#include <memory>
#include <string>

#include "engine/bridge/lines.hpp"
#include "engine/bridge/player.hpp"

namespace othello::bridge {

/// An engine's process, which keeps our standard error. Everything here throws `EngineError`.
class Process {
 public:
  explicit Process(const EngineSetup& setup);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Says `quit`, and after a moment kills it and whatever it started.
  ~Process();

  /// Starts the time that the engine has to answer.
  void send(const std::string& line);
  std::string receive();

 private:
  struct Child;

  [[noreturn]] void report_exit();

  EngineSetup setup_;
  std::unique_ptr<Child> child_;
  Lines lines_;
  std::string last_command_;
  std::chrono::steady_clock::time_point deadline_;
};

}  // namespace othello::bridge
