#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/values.hpp"

/// The messages about tournaments.
namespace othello::protocol {

inline constexpr int most_entrants = 512;
/// Of a round robin that starts all its games at once.
inline constexpr int most_entrants_at_once = 32;
inline constexpr int most_swiss_rounds = 30;

enum class System : std::uint8_t { swiss, round_robin, double_round_robin };

constexpr auto words(System /*tag*/) {
  return std::to_array<std::string_view>({"swiss", "round_robin", "double_round_robin"});
}

enum class DirectorAction : std::uint8_t { start, pause, resume, finish, open_entries, close_entries };

constexpr auto words(DirectorAction /*tag*/) {
  return std::to_array<std::string_view>(
      {"start", "pause", "resume", "finish", "open_entries", "close_entries"});
}

struct CreateTournament : WantedTerms {
  static constexpr std::string_view type = "create_tournament";
  std::string name;
  Omittable<System> system;
  Omittable<int> rounds;
  Omittable<bool> is_public;
  Omittable<bool> chat;
  Omittable<bool> bots;
  Omittable<bool> over_the_board;
  Omittable<Millis> grace;
  Omittable<Millis> rest;
  Omittable<int> brightwell;
  Omittable<bool> all_at_once;

  static void fields(auto& self, auto&& field) {
    WantedTerms::fields(self, field);
    field("name", self.name);
    field("system", self.system);
    field("rounds", self.rounds);
    field("public", self.is_public);
    field("chat", self.chat);
    field("bots", self.bots);
    field("over_the_board", self.over_the_board);
    field("first_move_ms", self.grace);
    field("break_ms", self.rest);
    field("brightwell", self.brightwell);
    field("all_at_once", self.all_at_once);
  }
  void validate();
};

struct ListTournaments {
  static constexpr std::string_view type = "list_tournaments";
};

/// The base of every request that goes to a tournament.
struct AboutTournament {
  TournamentCode tournament;

  static void fields(auto& self, auto&& field) { field("tournament", self.tournament); }
};

struct WatchTournament : AboutTournament {
  static constexpr std::string_view type = "watch_tournament";
};

struct LeaveTournament : AboutTournament {
  static constexpr std::string_view type = "leave_tournament";
};

struct AskRound : AboutTournament {
  static constexpr std::string_view type = "round";
  int round = 0;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("round", self.round);
  }
};

struct Enter : AboutTournament {
  static constexpr std::string_view type = "enter";
};

struct Withdraw : AboutTournament {
  static constexpr std::string_view type = "withdraw";
  Omittable<PlayerId> player;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("player", self.player);
  }
};

/// A name that begins with @ is a member's. Any other player sits at a real board.
struct RosterLine {
  std::string name;
  Omittable<int> rating;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("rating", self.rating);
  }
  void validate();
};

struct AddEntrants : AboutTournament {
  static constexpr std::string_view type = "add_entrants";
  std::vector<RosterLine> entrants;
  Omittable<bool> reinstate;
  /// Of a list that comes in parts: how many came before these, and how many there are in all.
  Omittable<int> offset;
  Omittable<int> total;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("entrants", self.entrants);
    field("reinstate", self.reinstate);
    field("offset", self.offset);
    field("total", self.total);
  }
  void validate() const;
};

struct DirectTournament : AboutTournament {
  static constexpr std::string_view type = "direct_tournament";
  DirectorAction action = DirectorAction::start;
  Omittable<int> rounds;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("action", self.action);
    field("rounds", self.rounds);
  }
  void validate() const;
};

/// A board as its director saw it.
struct SeenBoard {
  Omittable<GameCode> game;
  Omittable<ByColor<int>> score;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("score", self.score);
  }
};

struct SetResult : AboutTournament {
  static constexpr std::string_view type = "set_result";
  int round = 0;
  int board = 0;
  ByColor<int> score;
  Omittable<SeenBoard> seen;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("round", self.round);
    field("board", self.board);
    field("score", self.score);
    field("seen", self.seen);
  }
  void validate() const;
};

struct RestartBoard : AboutTournament {
  static constexpr std::string_view type = "restart_board";
  int round = 0;
  int board = 0;
  Omittable<SeenBoard> seen;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("round", self.round);
    field("board", self.board);
    field("seen", self.seen);
  }
};

struct TournamentSettings {
  System system = System::swiss;
  int rounds = 0;
  Terms terms;
  bool is_public = false;
  bool has_chat = true;
  bool takes_bots = false;
  bool is_over_the_board = false;
  Millis grace{};
  Millis rest{};
  int brightwell = 0;
  Omittable<bool> all_at_once;

  static void fields(auto& self, auto&& field) {
    field("system", self.system);
    field("rounds", self.rounds);
    field("terms", self.terms);
    field("public", self.is_public);
    field("chat", self.has_chat);
    field("bots", self.takes_bots);
    field("over_the_board", self.is_over_the_board);
    field("first_move_ms", self.grace);
    field("break_ms", self.rest);
    field("brightwell", self.brightwell);
    field("all_at_once", self.all_at_once);
  }
};

struct TournamentSummary {
  TournamentCode tournament;
  std::string name;
  Status status = Status::waiting;
  Player director;
  TournamentSettings settings;
  int entrant_count = 0;
  int round = 0;
  Millis created_at{};

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("name", self.name);
    field("status", self.status);
    field("director", self.director);
    field("settings", self.settings);
    field("entrant_count", self.entrant_count);
    field("round", self.round);
    field("created_at", self.created_at);
  }
};

struct Placing {
  int rank = 0;
  Player player;
  bool is_in_person = false;
  bool has_withdrawn = false;
  double points = 0;
  double quotient = 0;
  int discs = 0;
  /// By which they are seeded.
  std::optional<int> rating;

  static void fields(auto& self, auto&& field) {
    field("rank", self.rank);
    field("player", self.player);
    field("in_person", self.is_in_person);
    field("withdrawn", self.has_withdrawn);
    field("points", self.points);
    field("quotient", self.quotient);
    field("discs", self.discs);
    field("rating", self.rating);
  }
};

struct BoardNews {
  int board = 0;
  PlayerId black;
  PlayerId white;
  std::optional<GameCode> game;
  std::optional<ByColor<int>> score;
  bool is_forfeit = false;

  static void fields(auto& self, auto&& field) {
    field("board", self.board);
    field("black", self.black);
    field("white", self.white);
    field("game", self.game);
    field("score", self.score);
    field("forfeit", self.is_forfeit);
  }
  bool is_live_for(PlayerId player) const { return game && !score && (black == player || white == player); }
};

struct Pairings {
  std::vector<BoardNews> boards;
  std::vector<PlayerId> byes;

  static void fields(auto& self, auto&& field) {
    field("boards", self.boards);
    field("byes", self.byes);
  }
};

struct TournamentNews : TournamentSummary {
  static constexpr std::string_view type = "tournament";
  bool is_paused = false;
  bool takes_entries = false;
  std::optional<Millis> next_round_in;
  std::vector<Placing> standings;
  Pairings pairings;
  std::vector<Player> invited;
  /// Set while a Swiss that has not started has more rounds than this.
  std::optional<int> rounds_without_repeats;

  static void fields(auto& self, auto&& field) {
    TournamentSummary::fields(self, field);
    field("paused", self.is_paused);
    field("entries_open", self.takes_entries);
    field("next_round_in_ms", self.next_round_in);
    field("standings", self.standings);
    field("pairings", self.pairings);
    field("invited", self.invited);
    field("rounds_without_repeats", self.rounds_without_repeats);
  }
};

struct RoundNews {
  static constexpr std::string_view type = "round";
  TournamentCode tournament;
  int round = 0;
  Pairings pairings;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("round", self.round);
    field("pairings", self.pairings);
  }
};

struct Tournaments {
  static constexpr std::string_view type = "tournaments";
  std::vector<TournamentSummary> own;
  std::vector<TournamentSummary> listed;
  std::vector<TournamentSummary> invited;

  static void fields(auto& self, auto&& field) {
    field("own", self.own);
    field("public", self.listed);
    field("invited", self.invited);
  }
};

}  // namespace othello::protocol
