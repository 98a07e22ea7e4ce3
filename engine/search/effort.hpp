#pragma once

#include <compare>
#include <cstdint>
#include <functional>

namespace othello::search {

/// How sure a shallow search must be of a deep one's result before the deep one is skipped.
enum class Confidence : std::uint8_t { p73, p87, p95, p98, p99, certain };

/// How thoroughly a position is searched. A depth counts discs placed, so one that equals the number of empty
/// squares reaches the end of the game.
struct Effort {
  int depth = 0;
  Confidence confidence = Confidence::certain;

  auto operator<=>(const Effort&) const = default;
};

/// Thrown through a search to end it. The hash tables stay sound.
struct Stopped {};

/// Counts nodes, and asks now and then whether to stop.
struct Meter {
  std::uint64_t nodes = 0;
  std::uint64_t next_question = 0;
  /// May be empty.
  std::function<bool()> should_stop;

  void check() {
    if (nodes >= next_question) ask();
  }
  void ask();
};

}  // namespace othello::search
