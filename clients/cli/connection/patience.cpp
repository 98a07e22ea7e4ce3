#include "clients/cli/connection/patience.hpp"

#include <algorithm>
#include <csignal>
#include <random>
#include <tuple>

namespace othello::cli {
namespace {

using protocol::Millis;

volatile std::sig_atomic_t interrupted = 0;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

}  // namespace

bool passes_with_time(protocol::ErrorCode code) {
  return code == protocol::ErrorCode::unavailable || code == protocol::ErrorCode::rate_limited;
}

void BackOff::fail() {
  span_ = std::clamp(2 * span_, Millis(200), Millis(5000));
  // Spread out, so that everyone whom a restart dropped does not come back in the same instant.
  std::random_device random;
  until_ = std::chrono::steady_clock::now() + span_ / 2 + Millis(random() % (span_.count() / 2));
}

void catch_interrupts() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP})
    std::ignore = std::signal(signal, [](int /*signal*/) { interrupted = 1; });
}

bool was_interrupted() {
  return interrupted != 0;
}

}  // namespace othello::cli
