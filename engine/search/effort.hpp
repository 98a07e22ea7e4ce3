#pragma once

#include <compare>
#include <cstdint>

namespace othello::search {

/// How sure a shallow search must be of a deep one's result before the deep one is skipped.
enum class Confidence : std::uint8_t { p73, p87, p95, p98, p99, certain };

/// How thoroughly a position is searched. A depth counts discs placed, so one that equals the number of empty
/// squares reaches the end of the game.
struct Effort {
  int depth = 0;
  Confidence confidence = Confidence::certain;

  /// Of the search that follows a move.
  Effort below() const { return {depth - 1, confidence}; }
  auto operator<=>(const Effort&) const = default;
};

}  // namespace othello::search
