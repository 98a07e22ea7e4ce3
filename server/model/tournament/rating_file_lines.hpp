#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/model/tournament/tournament.hpp"

namespace othello::tournament {

/// What the lines of a rating file say, before anything is made of it.
struct RatingFileLines {
  static constexpr int most_games = 16'384;
  static constexpr int most_rounds = 128;

  struct Player {
    protocol::Registration details;
    bool is_new = false;
    std::optional<int> half_points;
    std::optional<int> discs;
    int rating = 0;
  };
  struct Game {
    ByColor<std::int64_t> ids;
    /// Without its players.
    Board board;
    /// A line that marks a round stands between it and the game before.
    bool follows_mark = false;
    /// It comes after "%%Added results".
    bool is_added = false;
  };

  /// By their names in lower case, as "tournament".
  std::map<std::string, std::string> headers;
  /// In the order of their ranks.
  std::vector<Player> players;
  std::vector<Game> games;

  /// Throws `Refusal`, which names the line.
  static RatingFileLines of(std::string_view text);
};

}  // namespace othello::tournament
