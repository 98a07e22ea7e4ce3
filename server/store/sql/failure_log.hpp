#pragma once

#include <functional>
#include <string>
#include <utility>

#include <spdlog/spdlog.h>

namespace othello::store {

/// Logs a failure only when it differs from the last, since a retry repeats it several times a second.
class FailureLog {
 public:
  explicit FailureLog(const char* doing) : doing_(doing) {}

  /// Returns whether `work` ran without throwing.
  bool attempt(const std::function<void()>& work) try {
    work();
    last_.clear();
    return true;
  } catch (const std::exception& failure) {
    if (std::exchange(last_, failure.what()) != failure.what())
      spdlog::error("cannot {}: {}", doing_, failure.what());
    return false;
  }

 private:
  const char* doing_;
  std::string last_;
};

}  // namespace othello::store
