#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "protocol/values.hpp"
#include "server/core/client.hpp"

namespace othello::core {

/// Counted since the start, for whoever reports on the server.
struct Statistics {
  std::uint64_t moves = 0;
  std::uint64_t games_started = 0;
  std::uint64_t games_ended = 0;
  std::uint64_t failed_commits = 0;
  std::uint64_t pushes_accepted = 0;
  std::uint64_t pushes_failed = 0;
  std::array<std::uint64_t, words(protocol::ErrorCode{}).size()> refusals{};
  /// If set, it is told how long each commit took.
  std::function<void(Duration)> on_commit;
};

}  // namespace othello::core
