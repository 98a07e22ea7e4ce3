#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/accounts.hpp"
#include "protocol/arenas.hpp"
#include "protocol/clubs.hpp"
#include "protocol/directing.hpp"
#include "protocol/faults.hpp"
#include "protocol/features.hpp"
#include "protocol/federation.hpp"
#include "protocol/moderation.hpp"
#include "protocol/pairing.hpp"
#include "protocol/practice.hpp"
#include "protocol/ratings.hpp"
#include "protocol/slow.hpp"
#include "protocol/tournaments.hpp"
#include "protocol/values.hpp"

/// What the server sends. docs/protocol.md says what each field means.
namespace othello::protocol {

struct Site : Features {
  std::optional<std::string> url;
  Color first = Color::white;
  bool is_closed = false;
  /// None if notifications are switched off.
  std::optional<std::string> push_key;
  /// Only an older server gives none.
  Omittable<std::string> name = "Othello";
  Omittable<std::string> notice;

  Objection unless_on(Feature feature) const;

  static void fields(auto& self, auto&& field) {
    field("url", self.url);
    field("first", self.first);
    Features::fields(self, field);
    field("closed", self.is_closed);
    field("push_key", self.push_key);
    field("name", self.name);
    field("notice", self.notice);
  }
};

struct Welcome {
  static constexpr std::string_view type = "welcome";
  int protocol = version;
  Player player;
  std::string token;
  std::vector<GameCode> games;
  Site site;
  Standing account;
  /// Only on registering.
  Omittable<std::vector<std::string>> recovery_codes;
  Omittable<RequestId> id;

  static void fields(auto& self, auto&& field) {
    field("protocol", self.protocol);
    field("player", self.player);
    field("token", self.token);
    field("games", self.games);
    field("site", self.site);
    field("account", self.account);
    field("recovery_codes", self.recovery_codes);
    field("id", self.id);
  }
};

struct Joined {
  static constexpr std::string_view type = "joined";
  GameCode game;
  std::optional<Color> color;
  Omittable<RequestId> id;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("color", self.color);
    field("id", self.id);
  }
};

struct Ok {
  static constexpr std::string_view type = "ok";
  RequestId id;

  static void fields(auto& self, auto&& field) { field("id", self.id); }
};

struct State {
  static constexpr std::string_view type = "state";
  GameCode game;
  std::int64_t version = 0;
  Status status = Status::waiting;
  Board board;
  std::optional<Color> turn;
  Squares legal;
  int ply = 0;
  std::string moves;
  std::optional<Placement> last;
  std::optional<Color> passed;
  ByColor<int> discs;
  std::optional<ClockReading> clock;
  std::optional<Result> result;
  std::optional<std::string> opening;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("version", self.version);
    field("status", self.status);
    field("board", self.board);
    field("turn", self.turn);
    field("legal", self.legal);
    field("ply", self.ply);
    field("moves", self.moves);
    field("last", self.last);
    field("passed", self.passed);
    field("discs", self.discs);
    field("clock", self.clock);
    field("result", self.result);
    field("opening", self.opening);
  }
};

struct Seat : Player {
  bool connected = false;
  Omittable<Millis> vacation_until;

  static void fields(auto& self, auto&& field) {
    Player::fields(self, field);
    field("connected", self.connected);
    field("vacation_until", self.vacation_until);
  }
};

struct Countdown {
  Color by = Color::white;
  Millis in{};

  static void fields(auto& self, auto&& field) {
    field("by", self.by);
    field("in_ms", self.in);
  }
};

struct Room {
  static constexpr std::string_view type = "room";
  GameCode game;
  ByColor<std::optional<Seat>> players;
  Settings settings;
  int spectators = 0;
  StandingOffers offers;
  std::optional<Countdown> claim;
  std::optional<Pause> paused;
  std::optional<GameCode> rematch;
  std::optional<Countdown> first_move;
  RatingChanges rating_changes;
  std::optional<Color> aborted_by;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("players", self.players);
    field("settings", self.settings);
    field("spectators", self.spectators);
    field("offers", self.offers);
    field("claim", self.claim);
    field("paused", self.paused);
    field("rematch", self.rematch);
    field("first_move", self.first_move);
    field("rating_changes", self.rating_changes);
    field("aborted_by", self.aborted_by);
  }
};

enum class OfferEnd : std::uint8_t { declined, withdrawn, lapsed, other };

constexpr auto words(OfferEnd /*tag*/) {
  return std::to_array<std::string_view>({"declined", "withdrawn", "lapsed", "other"});
}

struct OfferEnded {
  static constexpr std::string_view type = "offer_ended";
  GameCode game;
  OfferKind kind = OfferKind::draw;
  Color by = Color::white;
  OfferEnd how = OfferEnd::lapsed;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("kind", self.kind);
    field("by", self.by);
    field("how", self.how);
  }
};

struct GameStarted {
  static constexpr std::string_view type = "game_started";
  GameCode game;
  Color color = Color::white;
  Omittable<TournamentCode> tournament;
  Omittable<bool> slow;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("color", self.color);
    field("tournament", self.tournament);
    field("slow", self.slow);
  }
};

struct Renamed {
  static constexpr std::string_view type = "renamed";
  Player player;

  static void fields(auto& self, auto&& field) { field("player", self.player); }
};

struct TransferCode {
  static constexpr std::string_view type = "transfer_code";
  std::string code;
  Millis expires_in{};

  static void fields(auto& self, auto&& field) {
    field("code", self.code);
    field("expires_in_ms", self.expires_in);
  }
};

struct TransferEnded {
  static constexpr std::string_view type = "transfer_ended";
  bool is_used = false;

  static void fields(auto& self, auto&& field) { field("used", self.is_used); }
};

struct Chat {
  static constexpr std::string_view type = "chat";
  GameCode game;
  ChatLine line;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    ChatLine::fields(self.line, field);
  }
};

struct ChatHistory {
  static constexpr std::string_view type = "chat_history";
  GameCode game;
  std::vector<ChatLine> lines;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("lines", self.lines);
  }
};

struct Lobby {
  static constexpr std::string_view type = "lobby";
  std::vector<Summary> open;
  std::vector<Summary> live;
  int open_total = 0;
  int live_total = 0;

  static void fields(auto& self, auto&& field) {
    field("open", self.open);
    field("live", self.live);
    field("open_total", self.open_total);
    field("live_total", self.live_total);
  }
};

struct Games {
  static constexpr std::string_view type = "games";
  bool finished = false;
  std::vector<Summary> games;
  std::optional<std::string> next;

  static void fields(auto& self, auto&& field) {
    field("finished", self.finished);
    field("games", self.games);
    field("next", self.next);
  }
};

struct Review {
  static constexpr std::string_view type = "review";
  Position position;
  std::string moves;
  bool is_complete = false;
  /// Of the last moves, until it is complete.
  std::vector<search::Turn> turns;
  /// Of the moves before those, by a quick search or an older engine.
  std::vector<search::Turn> draft;
  int engine = search::engine_version;

  static void fields(auto& self, auto&& field) {
    field("position", self.position);
    field("moves", self.moves);
    field("complete", self.is_complete);
    field("turns", self.turns);
    field("draft", self.draft);
    field("engine", self.engine);
  }
};

struct Evaluation {
  static constexpr std::string_view type = "evaluation";
  Position position;
  bool is_exact = false;
  int score = 0;
  std::vector<search::MoveScore> values;
  int depth = 0;
  std::vector<Square> line;

  static void fields(auto& self, auto&& field) {
    field("position", self.position);
    field("exact", self.is_exact);
    field("score", self.score);
    field("values", self.values);
    field("depth", self.depth);
    field("line", self.line);
  }
};

using ServerMessage =
    std::variant<State, Room, Welcome, Joined, Ok, Error, GameStarted, Renamed, TransferCode, Chat,
                 ChatHistory, Lobby, Games, Review, Evaluation, AccountNews, Bots, BotToken, Players,
                 NewPassword, Invitation, Profile, Leaderboard, Seeking, ChallengeNews, TournamentNews,
                 RoundNews, Tournaments, OfferEnded, TransferEnded, AccessNews, ConditionalNews, VacationNews,
                 Explorer, LibraryGames, PuzzleNews, PuzzleResult, PlayerStatistics, StaffNews, KeyNews,
                 LogNews, FoundEntrants, RatingFileNews, StandingsNews, ArenaPlace, Scorecard, BotLosses,
                 Clubs, ClubNews, SeasonNews, Logins, RecoveryCodes, Reports, AdminLog>;

/// Tolerant: unknown fields are skipped, and an unknown type gives nothing. Throws `std::runtime_error` if a
/// known message is malformed.
std::optional<ServerMessage> read_server_message(std::string_view json);

std::string write(const ServerMessage& message);

}  // namespace othello::protocol
