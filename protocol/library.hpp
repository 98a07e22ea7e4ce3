#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/values.hpp"

/// The messages of the opening explorer and the library.
namespace othello::protocol {

/// The numbers are on disk.
enum class GameSource : std::uint8_t { library, site, own };

constexpr auto words(GameSource /*tag*/) {
  return std::to_array<std::string_view>({"library", "site", "own"});
}

inline constexpr int listed_games_a_page = 10;

/// Which games count, and which page of them is listed.
struct GameFilter {
  Omittable<GameSource> source;
  Omittable<std::string> player;
  Omittable<Color> color;
  Omittable<int> from_year;
  Omittable<int> to_year;
  Omittable<int> offset;

  static void fields(auto& self, auto&& field) {
    field("source", self.source);
    field("player", self.player);
    field("color", self.color);
    field("from_year", self.from_year);
    field("to_year", self.to_year);
    field("offset", self.offset);
  }
  void validate();
  GameSource chosen_source() const { return source.value_or(GameSource::library); }
};

struct Explore : GameFilter {
  static constexpr std::string_view type = "explore";
  Omittable<std::string> moves;
  Omittable<Position> position;

  static void fields(auto& self, auto&& field) {
    field("moves", self.moves);
    field("position", self.position);
    GameFilter::fields(self, field);
  }
  void validate();
  /// What `moves` spell. Throws `Refusal`, unless it has been validated.
  Game line() const;
};

struct SearchLibrary : GameFilter {
  static constexpr std::string_view type = "search_library";
  Omittable<std::string> event;

  static void fields(auto& self, auto&& field) {
    GameFilter::fields(self, field);
    field("event", self.event);
  }
  void validate();
};

/// A game without a result counts only among the `games`.
struct ResultCounts {
  int games = 0;
  ByColor<int> wins;
  int draws = 0;

  static void fields(auto& self, auto&& field) {
    field("games", self.games);
    field("black_wins", self.wins.black);
    field("white_wins", self.wins.white);
    field("draws", self.draws);
  }
  bool operator==(const ResultCounts&) const = default;
};

struct ExploredMove {
  Square square;
  ResultCounts counts;

  static void fields(auto& self, auto&& field) {
    field("square", self.square);
    ResultCounts::fields(self.counts, field);
  }
  bool operator==(const ExploredMove&) const = default;
};

struct ListedGame {
  /// Of one that was played on this site.
  std::optional<GameCode> game;
  ByColor<std::optional<std::string>> names;
  std::optional<std::string> event;
  std::optional<int> year;
  Color first = Color::black;
  std::optional<Position> position;
  std::string moves;
  std::optional<Result> result;
  /// How many of the moves lead to the position in question.
  Omittable<int> ply;
  /// Each player had the other colour in the game as it was played.
  Omittable<bool> swapped;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    for_each_field(self.names, field);
    field("event", self.event);
    field("year", self.year);
    field("first", self.first);
    field("position", self.position);
    field("moves", self.moves);
    field("result", self.result);
    field("ply", self.ply);
    field("swapped", self.swapped);
  }
};

struct Explorer {
  static constexpr std::string_view type = "explorer";
  ResultCounts counts;
  std::vector<ExploredMove> moves;
  std::optional<std::string> opening;
  std::vector<ListedGame> list;
  /// Of the source, whatever the position and the filter.
  int total = 0;

  static void fields(auto& self, auto&& field) {
    ResultCounts::fields(self.counts, field);
    field("moves", self.moves);
    field("opening", self.opening);
    field("list", self.list);
    field("total", self.total);
  }
};

struct LibraryGames {
  static constexpr std::string_view type = "library_games";
  int games = 0;
  std::vector<ListedGame> list;
  int total = 0;

  static void fields(auto& self, auto&& field) {
    field("games", self.games);
    field("list", self.list);
    field("total", self.total);
  }
};

}  // namespace othello::protocol
