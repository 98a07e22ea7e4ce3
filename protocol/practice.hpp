#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/library.hpp"
#include "protocol/ratings.hpp"

/// The messages about puzzles and a player's statistics.
namespace othello::protocol {

/// One of the site's puzzles, such as "17", or a mistake in a game, such as "7KQ2M9XD-48".
struct PuzzleId {
  std::optional<GameCode> game;
  /// With a game, the number of the move, from 1.
  int number = 0;

  static std::optional<PuzzleId> parse(std::string_view text);
  std::string text() const { return (game ? game->text() + "-" : "") + std::to_string(number); }
  auto operator<=>(const PuzzleId&) const = default;
};

enum class PuzzleKind : std::uint8_t { next, daily, failed };

constexpr auto words(PuzzleKind /*tag*/) {
  return std::to_array<std::string_view>({"next", "daily", "failed"});
}

struct AskPuzzle {
  static constexpr std::string_view type = "puzzle";
  Omittable<PuzzleId> puzzle;
  Omittable<PuzzleKind> kind;
  Omittable<PuzzleId> after;
  Omittable<int> rating;

  static void fields(auto& self, auto&& field) {
    field("puzzle", self.puzzle);
    field("kind", self.kind);
    field("after", self.after);
    field("rating", self.rating);
  }
  void validate() const { require(!puzzle || !kind, why::not_both, "puzzle", "kind"); }
};

struct FinishPuzzle {
  static constexpr std::string_view type = "finish_puzzle";
  PuzzleId puzzle;
  std::string moves;

  static void fields(auto& self, auto&& field) {
    field("puzzle", self.puzzle);
    field("moves", self.moves);
  }
};

/// How a member stands with puzzles.
struct PuzzleRecord {
  int rating = 0;
  bool is_provisional = true;
  /// First attempts.
  int solved = 0;
  int failed = 0;
  /// Failed puzzles and own mistakes that are still to be solved.
  int waiting = 0;

  static void fields(auto& self, auto&& field) {
    field("rating", self.rating);
    field("provisional", self.is_provisional);
    field("solved", self.solved);
    field("failed", self.failed);
    field("waiting", self.waiting);
  }
};

enum class PuzzleStatus : std::uint8_t { untried, failed, solved };

constexpr auto words(PuzzleStatus /*tag*/) {
  return std::to_array<std::string_view>({"untried", "failed", "solved"});
}

struct PuzzleNews {
  static constexpr std::string_view type = "puzzle";
  PuzzleId puzzle;
  Position position;
  /// An own mistake has none.
  std::optional<int> rating;
  bool is_daily = false;
  PuzzleStatus status = PuzzleStatus::untried;
  /// None for self-play.
  std::optional<ListedGame> origin;
  std::optional<PuzzleRecord> record;

  static void fields(auto& self, auto&& field) {
    field("puzzle", self.puzzle);
    field("position", self.position);
    field("rating", self.rating);
    field("daily", self.is_daily);
    field("status", self.status);
    field("origin", self.origin);
    field("record", self.record);
  }
};

struct PuzzleResult {
  static constexpr std::string_view type = "puzzle_result";
  PuzzleId puzzle;
  bool is_solved = false;
  /// Only a first attempt is rated.
  std::optional<RatingChange> change;
  PuzzleRecord record;

  static void fields(auto& self, auto&& field) {
    field("puzzle", self.puzzle);
    field("solved", self.is_solved);
    field("change", self.change);
    field("record", self.record);
  }
};

struct AskStatistics {
  static constexpr std::string_view type = "statistics";
};

struct OpeningResults {
  std::optional<std::string> name;
  ByColor<Tally> results;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    for_each_field(self.results, field);
  }
};

/// The discs that a player gave up in one game. A phase in which they did not move has no figure.
struct GameLosses {
  GameCode game;
  Millis at{};
  std::optional<int> opening;
  std::optional<int> midgame;
  std::optional<int> endgame;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("at", self.at);
    field("opening", self.opening);
    field("midgame", self.midgame);
    field("endgame", self.endgame);
  }
};

struct PlayerStatistics {
  static constexpr std::string_view type = "statistics";
  ByColor<Tally> results;
  std::vector<OpeningResults> openings;
  std::vector<GameLosses> losses;
  /// Games whose losses are still being worked out.
  int pending = 0;

  static void fields(auto& self, auto&& field) {
    for_each_field(self.results, field);
    field("openings", self.openings);
    field("losses", self.losses);
    field("pending", self.pending);
  }
};

}  // namespace othello::protocol
