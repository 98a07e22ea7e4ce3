#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/tournaments.hpp"

/// The messages of a tournament's staff, of its real boards and of its log.
namespace othello::protocol {

inline constexpr int most_co_directors = 8;
inline constexpr int most_scorers = 64;

struct ChangeTournament : AboutTournament {
  static constexpr std::string_view type = "change_tournament";
  Omittable<std::string> name;
  Omittable<int> rounds;
  Omittable<int> brightwell;
  EventOptions options;
  /// 0 leaves the start to a director.
  Omittable<Millis> starts_at;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("name", self.name);
    field("rounds", self.rounds);
    field("brightwell", self.brightwell);
    EventOptions::fields(self.options, field);
    field("starts_at", self.starts_at);
  }
  void validate();
};

struct EditEntrant : AboutTournament {
  static constexpr std::string_view type = "edit_entrant";
  Omittable<PlayerId> player;
  Omittable<std::string> name;
  Omittable<int> rating;
  Registration registration;
  Omittable<bool> checked_in;
  /// A round that they will miss, and one that they will play after all.
  Omittable<int> sit_out;
  Omittable<int> sit_in;
  Omittable<bool> reinstate;
  Omittable<FinalsChoice> choice;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("player", self.player);
    field("name", self.name);
    field("rating", self.rating);
    Registration::fields(self.registration, field);
    field("checked_in", self.checked_in);
    field("sit_out", self.sit_out);
    field("sit_in", self.sit_in);
    field("reinstate", self.reinstate);
    field("choice", self.choice);
  }
  void validate();
  bool has_details() const { return name || rating || registration != Registration{}; }
};

enum class DraftAction : std::uint8_t { swap, pair, bye, release, publish };

constexpr auto words(DraftAction /*tag*/) {
  return std::to_array<std::string_view>({"swap", "pair", "bye", "release", "publish"});
}

struct EditDraft : AboutTournament {
  static constexpr std::string_view type = "draft";
  DraftAction action = DraftAction::publish;
  Omittable<std::vector<PlayerId>> players;
  /// Of the draft as its director saw it.
  Omittable<std::int64_t> revision;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("action", self.action);
    field("players", self.players);
    field("revision", self.revision);
  }
  void validate() const;
};

/// A name that begins with @ is a co-director's, and any other a scorer's.
struct SetStaff : AboutTournament {
  static constexpr std::string_view type = "set_staff";
  std::string name;
  Omittable<bool> relays;
  Omittable<bool> remove;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("name", self.name);
    field("relays", self.relays);
    field("remove", self.remove);
  }
  void validate();
};

struct AskStaff : AboutTournament {
  static constexpr std::string_view type = "staff";
};

struct AskKey : AboutTournament {
  static constexpr std::string_view type = "tournament_key";
  LinkKey key;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("key", self.key);
  }
};

struct ReportResult : AboutTournament {
  static constexpr std::string_view type = "report_result";
  int round = 0;
  int board = 0;
  ByColor<int> score;
  /// Of a player without an account.
  Omittable<LinkKey> key;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("round", self.round);
    field("board", self.board);
    field("score", self.score);
    field("key", self.key);
  }
  void validate() const;
};

struct SetMoves : AboutTournament {
  static constexpr std::string_view type = "set_moves";
  int round = 0;
  int board = 0;
  std::string moves;
  /// The board's moves as the sender saw them. It marks a relay, whose game need not be over.
  Omittable<std::string> seen;
  /// Although they do not end with the board's result.
  Omittable<bool> anyway;
  Omittable<LinkKey> key;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("round", self.round);
    field("board", self.board);
    field("moves", self.moves);
    field("seen", self.seen);
    field("anyway", self.anyway);
    field("key", self.key);
  }
  void validate();
};

struct AskLog : AboutTournament {
  static constexpr std::string_view type = "tournament_log";
  Omittable<std::int64_t> before;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("before", self.before);
  }
};

struct Scorer {
  std::string name;
  LinkKey key;
  /// May also enter moves.
  bool relays = false;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("key", self.key);
    field("relays", self.relays);
  }
  bool operator==(const Scorer&) const = default;
};

struct PlayerKey {
  PlayerId player;
  LinkKey key;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("key", self.key);
  }
};

struct DraftNews {
  int round = 0;
  std::int64_t revision = 0;
  /// Another revision is about to follow.
  bool is_being_paired = false;
  bool is_bye_fixed = false;
  Pairings pairings;

  static void fields(auto& self, auto&& field) {
    field("round", self.round);
    field("revision", self.revision);
    field("being_paired", self.is_being_paired);
    field("bye_fixed", self.is_bye_fixed);
    field("pairings", self.pairings);
  }
};

/// What only directors see.
struct StaffNews {
  static constexpr std::string_view type = "staff";
  TournamentCode tournament;
  std::optional<DraftNews> draft;
  std::vector<Scorer> scorers;
  std::vector<PlayerKey> keys;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("draft", self.draft);
    field("scorers", self.scorers);
    field("keys", self.keys);
  }
};

/// Whose key it is.
struct KeyNews {
  static constexpr std::string_view type = "tournament_key";
  TournamentCode tournament;
  std::string name;
  /// Null for a scorer.
  std::optional<PlayerId> player;
  bool relays = false;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("name", self.name);
    field("player", self.player);
    field("relays", self.relays);
  }
};

enum class RulingKind : std::uint8_t {
  start,
  publish,
  publish_edited,
  undo_round,
  undo_start,
  pause,
  resume,
  finish,
  reopen,
  result,
  agreed,
  restart,
  moves,
  add,
  withdraw,
  absent,
  reinstate,
  edit,
  sit_out,
  sit_in,
  choice,
  add_director,
  remove_director,
  add_scorer,
  remove_scorer,
  settings,
  imported,
  claim,
  disqualify,
  other
};

constexpr auto words(RulingKind /*tag*/) {
  return std::to_array<std::string_view>(
      {"start",         "publish",  "publish_edited", "undo_round",   "undo_start",      "pause",
       "resume",        "finish",   "reopen",         "result",       "agreed",          "restart",
       "moves",         "add",      "withdraw",       "absent",       "reinstate",       "edit",
       "sit_out",       "sit_in",   "choice",         "add_director", "remove_director", "add_scorer",
       "remove_scorer", "settings", "imported",       "claim",        "disqualify",      "other"});
}

/// A line of the log.
struct Ruling {
  RulingKind kind = RulingKind::other;
  /// Of a board: Black, then White.
  std::vector<Player> players;
  Omittable<int> round;
  Omittable<int> board;
  Omittable<ByColor<int>> score;
  /// The score that it replaces.
  Omittable<ByColor<int>> was;
  Omittable<bool> forfeit;
  /// A scorer's name, or the fields that were changed.
  Omittable<std::string> text;
  /// Neither is set for what happens by itself.
  Omittable<Player> by;
  Omittable<std::string> by_scorer;
  /// From 1.
  std::int64_t number = 0;
  Millis at{};

  static void fields(auto& self, auto&& field) {
    field("kind", self.kind);
    field("players", self.players);
    field("round", self.round);
    field("board", self.board);
    field("score", self.score);
    field("was", self.was);
    field("forfeit", self.forfeit);
    field("text", self.text);
    field("by", self.by);
    field("by_scorer", self.by_scorer);
    field("number", self.number);
    field("at", self.at);
  }
};

struct LogNews {
  static constexpr std::string_view type = "tournament_log";
  TournamentCode tournament;
  /// Newest first.
  std::vector<Ruling> rulings;

  static void fields(auto& self, auto&& field) {
    field("tournament", self.tournament);
    field("rulings", self.rulings);
  }
};

}  // namespace othello::protocol
