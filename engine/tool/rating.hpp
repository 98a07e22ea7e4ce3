#pragma once

#include <array>
#include <optional>
#include <string_view>

/// A player's Elo rating from its results against the levels. docs/bots.md has the method.
namespace othello::tool {

/// An opponent of known strength.
struct Anchor {
  std::string_view name;
  /// For `player_called`.
  std::string_view player;
  int rating = 0;
};

/// Levels 7 and 8 are too far apart to measure what lies between them, so the engine stands there.
inline constexpr int anchor_depth = 9;

/// With random moves at 0: the output of `node tests/bench/engine.mjs anchors`, to the nearest 10.
inline constexpr auto anchors = std::to_array<Anchor>({
    {"Level 1", "1", 90},
    {"Level 2", "2", 450},
    {"Level 3", "3", 830},
    {"Level 4", "4", 1140},
    {"Level 5", "5", 1450},
    {"Level 6", "6", 1770},
    {"Level 7", "7", 2250},
    {"Depth 9", "engine", 2730},
    {"Level 8", "8", 3350},
});

struct Score {
  int won = 0;
  int drawn = 0;
  int lost = 0;

  int games() const { return won + drawn + lost; }
  /// By the sign of the final margin.
  void add(int margin);
};

/// Against each anchor.
using Scores = std::array<Score, anchors.size()>;

struct Rating {
  /// The likeliest. There is none without both a point won and a point lost, or far off the scale.
  std::optional<int> value;
  /// The 95% interval. Without a value it has only the end that the games can show.
  std::optional<int> low;
  std::optional<int> high;

  /// Half the interval, where it has both ends.
  std::optional<int> error() const;
};

/// `scores` must hold a game.
Rating rating_of(const Scores& scores);

/// The index of the anchor against which the next game tells most.
std::size_t next_opponent(const Scores& scores);

}  // namespace othello::tool
