#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "protocol/tournaments.hpp"

/// An arena's `tournament` has only its leaders. These messages give the rest, a part at a time.
namespace othello::protocol {

struct AskStandings : AboutTournament {
  static constexpr std::string_view type = "standings";
  Omittable<int> offset;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("offset", self.offset);
  }
};

struct AskScorecard : AboutTournament {
  static constexpr std::string_view type = "scorecard";
  PlayerId player;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("player", self.player);
  }
};

struct StandingsNews {
  static constexpr std::string_view type = "standings";
  TournamentCode tournament;
  int offset = 0;
  int total = 0;
  std::vector<Placing> standings;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("offset", self.offset);
    field("total", self.total);
    field("standings", self.standings);
  }
};

/// For one entrant, of themself.
struct ArenaPlace {
  static constexpr std::string_view type = "arena_place";
  TournamentCode tournament;
  Placing placing;
  std::optional<GameCode> game;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("placing", self.placing);
    field("game", self.game);
  }
};

struct ScorecardGame {
  GameCode game;
  Color color = Color::white;
  std::optional<ByColor<int>> score;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("color", self.color);
    field("score", self.score);
  }
};

struct ScorecardLine {
  Player opponent;
  std::vector<ScorecardGame> games;
  /// Null while it is being played, and if it did not count.
  std::optional<int> points;

  static void fields(auto& self, auto&& field) {
    field("opponent", self.opponent);
    field("games", self.games);
    field("points", self.points);
  }
};

struct Scorecard {
  static constexpr std::string_view type = "scorecard";
  TournamentCode tournament;
  Placing placing;
  /// Newest first.
  std::vector<ScorecardLine> pairings;
  /// Those whom `versus` names.
  std::vector<Player> opponents;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("placing", self.placing);
    field("pairings", self.pairings);
    field("opponents", self.opponents);
  }
};

}  // namespace othello::protocol
