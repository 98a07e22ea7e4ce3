#pragma once

#include <chrono>

#include "protocol/values.hpp"

/// For a program that stays with a server: when to try again, and when to leave.
namespace othello::cli {

/// Whether the same request may succeed later.
bool passes_with_time(protocol::ErrorCode code);

/// The wait before connecting again, which grows with each failure.
class BackOff {
 public:
  void fail();
  bool is_over() const { return std::chrono::steady_clock::now() >= until_; }

 private:
  protocol::Millis span_{};
  std::chrono::steady_clock::time_point until_;
};

/// From now on SIGINT, SIGTERM and SIGHUP only make `was_interrupted` true.
void catch_interrupts();
bool was_interrupted();

}  // namespace othello::cli
