#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/ratings.hpp"

/// The messages about tournaments.
namespace othello::protocol {

inline constexpr int most_entrants = 512;
/// Of a round robin that starts all its games at once.
inline constexpr int most_entrants_at_once = 32;
inline constexpr int most_swiss_rounds = 30;
inline constexpr int most_in_an_arena = 2000;
inline constexpr int most_in_the_league = 128;
/// The site's one league. Its code can be typed as BOTSBOTS.
inline constexpr TournamentCode league_code = TournamentCode::parse("B0TSB0TS").value_or(TournamentCode());

enum class System : std::uint8_t { swiss, round_robin, double_round_robin, arena, league, other };

constexpr auto words(System /*tag*/) {
  return std::to_array<std::string_view>(
      {"swiss", "round_robin", "double_round_robin", "arena", "league", "other"});
}

enum class DirectorAction : std::uint8_t {
  start,
  pause,
  resume,
  finish,
  open_entries,
  close_entries,
  undo_round,
  reopen,
  discard
};

constexpr auto words(DirectorAction /*tag*/) {
  return std::to_array<std::string_view>({"start", "pause", "resume", "finish", "open_entries",
                                          "close_entries", "undo_round", "reopen", "delete"});
}

/// Who is not paired in round 1.
enum class KeepApart : std::uint8_t { nobody, club, country };

constexpr auto words(KeepApart /*tag*/) {
  return std::to_array<std::string_view>({"nobody", "club", "country"});
}

/// The settings that a director can also change later. An empty text takes one away.
struct EventOptions {
  Omittable<bool> drafts;
  Omittable<bool> check_in;
  Omittable<KeepApart> keep_apart;
  Omittable<int> bye_discs;
  Omittable<int> finals;
  Omittable<int> best_of;
  Omittable<bool> third_place;
  /// The heading of the rating file. Dates are as 2026-03-14.
  Omittable<std::string> host_country;
  Omittable<std::string> date;
  Omittable<std::string> last_date;
  Omittable<std::string> sender;

  static void fields(auto& self, auto&& field) {
    field("drafts", self.drafts);
    field("check_in", self.check_in);
    field("keep_apart", self.keep_apart);
    field("bye_discs", self.bye_discs);
    field("finals", self.finals);
    field("best_of", self.best_of);
    field("third_place", self.third_place);
    field("host_country", self.host_country);
    field("date", self.date);
    field("last_date", self.last_date);
    field("sender", self.sender);
  }
  void validate();
  /// Takes over those that `given` has.
  void update(const EventOptions& given);
  bool has_drafts() const { return drafts.value_or(false); }
  bool has_check_in() const { return check_in.value_or(false); }
  int discs_for_a_bye() const { return bye_discs.value_or(Square::count / 2); }
  int finalists() const { return finals.value_or(0); }
  bool operator==(const EventOptions&) const = default;
};

/// What a federation knows a player by. In a request, an empty text takes a detail away.
struct Registration {
  /// 0 for a newcomer, who has none yet.
  Omittable<std::int64_t> wof_id;
  Omittable<std::string> country;
  Omittable<std::string> club;
  Omittable<std::string> family_name;
  Omittable<std::string> given_name;

  static void fields(auto& self, auto&& field) {
    field("wof_id", self.wof_id);
    field("country", self.country);
    field("club", self.club);
    field("family_name", self.family_name);
    field("given_name", self.given_name);
  }
  void validate();
  /// Takes over the details that `given` has.
  void update(const Registration& given);
  std::int64_t id() const { return wof_id.value_or(0); }
  bool has_id_of(const Registration& other) const { return id() > 0 && id() == other.id(); }
  /// Whether two players of one name are two people, by a detail that both have.
  bool differs_from(const Registration& other) const;
  /// In the order in which it is spoken; empty without a family name.
  std::string full_name() const;
  bool operator==(const Registration&) const = default;
};

/// What a finalist takes whenever the choice is theirs.
struct FinalsChoice {
  Omittable<Color> color;
  /// As the higher seed of a single game: the win on a draw, in place of the colour.
  Omittable<bool> draw;

  static void fields(auto& self, auto&& field) {
    field("color", self.color);
    field("draw", self.draw);
  }
  bool takes_the_draw() const { return draw.value_or(!color); }
  bool operator==(const FinalsChoice&) const = default;
};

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
  EventOptions options;
  Omittable<Millis> duration;
  Omittable<int> games_per_pairing;
  Omittable<Millis> starts_at;
  Omittable<ClubCode> club;
  Omittable<bool> club_only;
  Omittable<bool> weekly;
  Omittable<int> season;

  static void fields(auto& self, auto&& field) {
    WantedTerms::fields(self, field);
    EventOptions::fields(self.options, field);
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
    field("duration_ms", self.duration);
    field("games_per_pairing", self.games_per_pairing);
    field("starts_at", self.starts_at);
    field("club", self.club);
    field("club_only", self.club_only);
    field("weekly", self.weekly);
    field("season", self.season);
  }
  void validate();
};

struct ListTournaments {
  static constexpr std::string_view type = "list_tournaments";
  /// How many of one's own to leave out.
  Omittable<int> offset;

  static void fields(auto& self, auto&& field) { field("offset", self.offset); }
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
  /// Of the listed player whose place the sender takes.
  Omittable<LinkKey> key;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("key", self.key);
  }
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
  Registration registration;

  static void fields(auto& self, auto&& field) {
    field("name", self.name);
    field("rating", self.rating);
    Registration::fields(self.registration, field);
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
  /// The one to undo, so that a second tap undoes no other; 0 for the start.
  Omittable<int> round;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("action", self.action);
    field("rounds", self.rounds);
    field("round", self.round);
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
  /// The loser did not come.
  Omittable<bool> forfeit;
  /// Although the board's moves end otherwise, or the finals would have had other players.
  Omittable<bool> anyway;
  /// A scorer's.
  Omittable<LinkKey> key;

  static void fields(auto& self, auto&& field) {
    AboutTournament::fields(self, field);
    field("round", self.round);
    field("board", self.board);
    field("score", self.score);
    field("seen", self.seen);
    field("forfeit", self.forfeit);
    field("anyway", self.anyway);
    field("key", self.key);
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
  EventOptions options;
  Omittable<Millis> duration;
  /// 2, or left out.
  Omittable<int> games_per_pairing;
  Omittable<Millis> starts_at;
  Omittable<ClubCode> club;
  Omittable<bool> club_only;
  Omittable<bool> weekly;

  /// Players are paired whenever they are free, and not in rounds. The league is an arena without an end.
  bool is_arena() const { return system == System::arena || system == System::league; }
  bool is_paired() const { return games_per_pairing == 2; }
  bool is_club_only() const { return club_only.value_or(false); }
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
    EventOptions::fields(self.options, field);
    field("duration_ms", self.duration);
    field("games_per_pairing", self.games_per_pairing);
    field("starts_at", self.starts_at);
    field("club", self.club);
    field("club_only", self.club_only);
    field("weekly", self.weekly);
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

/// `away` is entered but not connected.
enum class ArenaState : std::uint8_t { playing, waiting, away, paused, other };

constexpr auto words(ArenaState /*tag*/) {
  return std::to_array<std::string_view>({"playing", "waiting", "away", "paused", "other"});
}

struct Versus {
  PlayerId player;
  Tally tally;
  /// The two have one owner, and these pairings do not count for their ratings.
  Omittable<bool> unrated;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("tally", self.tally);
    field("unrated", self.unrated);
  }
};

/// What a placing in an arena has besides.
struct ArenaScore {
  ArenaState state = ArenaState::away;
  Tally tally;
  /// In the league, the rating by which it ranks.
  int performance = 0;
  /// The last few pairings, oldest first: a W, D or L for each, and its points.
  std::string results;
  std::vector<int> sheet;
  /// The next pairing counts double.
  Omittable<bool> streak;
  /// The rest is the league's. The error is half the width of the rating's 95% interval.
  Omittable<int> error;
  /// The pairings on which the rating rests.
  Omittable<Tally> rated;
  Omittable<std::vector<Versus>> versus;

  static void fields(auto& self, auto&& field) {
    field("state", self.state);
    field("tally", self.tally);
    field("performance", self.performance);
    field("results", self.results);
    field("sheet", self.sheet);
    field("streak", self.streak);
    field("error", self.error);
    field("rated", self.rated);
    field("versus", self.versus);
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
  Registration registration;
  Omittable<bool> checked_in;
  Omittable<std::vector<int>> sits_out;
  Omittable<FinalsChoice> choice;
  Omittable<ArenaScore> arena;

  static void fields(auto& self, auto&& field) {
    field("rank", self.rank);
    field("player", self.player);
    field("in_person", self.is_in_person);
    field("withdrawn", self.has_withdrawn);
    field("points", self.points);
    field("quotient", self.quotient);
    field("discs", self.discs);
    field("rating", self.rating);
    Registration::fields(self.registration, field);
    field("checked_in", self.checked_in);
    field("sits_out", self.sits_out);
    field("choice", self.choice);
    field("arena", self.arena);
  }
};

struct BoardNews {
  int board = 0;
  PlayerId black;
  PlayerId white;
  std::optional<GameCode> game;
  std::optional<ByColor<int>> score;
  bool is_forfeit = false;
  /// Of a real board.
  Omittable<std::string> moves;
  /// The score as each player has reported it.
  Omittable<ByColor<std::optional<ByColor<int>>>> reports;
  /// Of a final of one game.
  Omittable<Color> draw_goes_to;
  /// `score` only tells who won.
  Omittable<bool> lacks_discs;
  /// It is not rated until a director's opponent reports it.
  Omittable<bool> is_unconfirmed;
  /// These two are only in a draft.
  Omittable<bool> is_fixed;
  Omittable<bool> is_repeat;
  /// Of the second game of a pairing: the board of the first.
  Omittable<int> return_of;

  static void fields(auto& self, auto&& field) {
    field("board", self.board);
    field("black", self.black);
    field("white", self.white);
    field("game", self.game);
    field("score", self.score);
    field("forfeit", self.is_forfeit);
    field("moves", self.moves);
    field("reports", self.reports);
    field("draw_goes_to", self.draw_goes_to);
    field("no_discs", self.lacks_discs);
    field("unconfirmed", self.is_unconfirmed);
    field("fixed", self.is_fixed);
    field("repeat", self.is_repeat);
    field("return_of", self.return_of);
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

/// Two finalists and their games. A side is null until it is known.
struct MatchNews {
  struct Game {
    int round = 0;
    int board = 0;
    /// The discs of the higher seed and of the lower, once there is a result.
    std::optional<int> higher;
    std::optional<int> lower;

    static void fields(auto& self, auto&& field) {
      field("round", self.round);
      field("board", self.board);
      field("higher", self.higher);
      field("lower", self.lower);
    }
  };

  /// How many are left at this stage: 8, 4 or 2.
  int stage = 0;
  bool is_for_third = false;
  int best_of = 1;
  std::optional<PlayerId> higher;
  std::optional<PlayerId> lower;
  std::vector<Game> games;
  std::optional<PlayerId> winner;

  static void fields(auto& self, auto&& field) {
    field("stage", self.stage);
    field("third_place", self.is_for_third);
    field("best_of", self.best_of);
    field("higher", self.higher);
    field("lower", self.lower);
    field("games", self.games);
    field("winner", self.winner);
  }
};

struct ArenaNews {
  std::optional<Millis> ends_in;
  /// How many have been made, and how many of them are being played.
  std::int64_t pairings = 0;
  int playing = 0;
  /// Those at the boards that the message has.
  std::vector<Player> players;
  /// The last few.
  std::vector<Player> disqualified;

  static void fields(auto& self, auto&& field) {
    field("ends_in_ms", self.ends_in);
    field("pairings", self.pairings);
    field("playing", self.playing);
    field("players", self.players);
    field("disqualified", self.disqualified);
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
  Omittable<std::vector<Player>> co_directors;
  /// Those who had not checked in by the start.
  Omittable<std::vector<Placing>> absent;
  /// The next round waits to be published.
  Omittable<bool> has_draft;
  Omittable<std::vector<MatchNews>> bracket;
  /// How many real boards were played, and how many of those have their moves.
  Omittable<int> real_games;
  Omittable<int> recorded_games;
  Omittable<bool> is_imported;
  Omittable<Millis> starts_in;
  /// With this, the standings and the boards are only the first few.
  Omittable<ArenaNews> arena;

  static void fields(auto& self, auto&& field) {
    TournamentSummary::fields(self, field);
    field("paused", self.is_paused);
    field("entries_open", self.takes_entries);
    field("next_round_in_ms", self.next_round_in);
    field("standings", self.standings);
    field("pairings", self.pairings);
    field("invited", self.invited);
    field("rounds_without_repeats", self.rounds_without_repeats);
    field("co_directors", self.co_directors);
    field("absent", self.absent);
    field("drafting", self.has_draft);
    field("bracket", self.bracket);
    field("real_games", self.real_games);
    field("recorded_games", self.recorded_games);
    field("imported", self.is_imported);
    field("starts_in_ms", self.starts_in);
    field("arena", self.arena);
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
