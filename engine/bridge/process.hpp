#pragma once

#include <memory>
#include <optional>
#include <string>

#include "engine/bridge/error_log.hpp"
#include "engine/bridge/lines.hpp"
#include "engine/bridge/player.hpp"

namespace othello::bridge {

/// An engine's process. Everything here throws `EngineError`.
class Process {
 public:
  explicit Process(const EngineSetup& setup);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  /// Kills it and whatever it started; where the protocol has `quit`, only a moment after that.
  ~Process();

  /// Starts the time that the engine has to answer.
  void send(const std::string& line);
  /// `topic` ends the sentence "the engine did not answer".
  void send(const std::string& lines, std::string topic);
  std::string receive();
  /// A line with text in it that has come already.
  std::optional<std::string> unasked();
  /// Watches it for a moment, for want of a greeting that it would have to answer.
  void expect_running();

 private:
  struct Child;

  std::optional<std::string> next_line();
  [[noreturn]] void report_exit();

  EngineSetup setup_;
  std::unique_ptr<Child> child_;
  Lines lines_;
  ErrorLog log_;
  /// Empty until it is asked something.
  std::string topic_;
  bool has_answered_ = false;
  Millis allowed_{};
  std::chrono::steady_clock::time_point asked_at_;
  std::chrono::steady_clock::time_point next_glance_;
  bool is_overdue_ = false;
};

}  // namespace othello::bridge
