#pragma once

#include <functional>
#include <string>

namespace othello::bridge {

/// Passes on what an engine writes to standard error, as printable lines. It does not own the descriptor.
class ErrorLog {
 public:
  /// Without `on_line`, they go to our standard error.
  ErrorLog(int descriptor, std::function<void(const std::string&)> on_line);

  /// For `poll`; negative once the engine has closed it.
  int descriptor() const { return descriptor_; }
  /// Takes what has come, without waiting, and no more than a pipe holds.
  void drain();
  /// The same, and then a line that was not ended.
  void flush();

 private:
  void end_line();

  int descriptor_;
  std::function<void(const std::string&)> on_line_;
  std::string line_;
};

}  // namespace othello::bridge
