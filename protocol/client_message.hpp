#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "protocol/accounts.hpp"
#include "protocol/arenas.hpp"
#include "protocol/clubs.hpp"
#include "protocol/directing.hpp"
#include "protocol/faults.hpp"
#include "protocol/federation.hpp"
#include "protocol/moderation.hpp"
#include "protocol/notifications.hpp"
#include "protocol/pairing.hpp"
#include "protocol/practice.hpp"
#include "protocol/ratings.hpp"
#include "protocol/slow.hpp"
#include "protocol/tournaments.hpp"
#include "protocol/values.hpp"

/// What clients send. docs/protocol.md says what each request does.
namespace othello::protocol {

struct Hello {
  static constexpr std::string_view type = "hello";
  int protocol = version;
  Omittable<std::string> name;
  Omittable<std::string> token;
  Omittable<std::string> transfer;
  Omittable<std::string> password;
  Omittable<bool> registers;
  Omittable<std::string> invitation;
  /// With it, `password` is a new one.
  Omittable<std::string> recovery_code;

  static void fields(auto& self, auto&& field) {
    field("protocol", self.protocol);
    field("name", self.name);
    field("token", self.token);
    field("transfer", self.transfer);
    field("password", self.password);
    field("register", self.registers);
    field("invitation", self.invitation);
    field("recovery_code", self.recovery_code);
  }
  void validate();
};

struct Rename {
  static constexpr std::string_view type = "rename";
  std::string name;

  static void fields(auto& self, auto&& field) { field("name", self.name); }
  void validate();
};

struct Transfer {
  static constexpr std::string_view type = "transfer";
  Omittable<bool> cancel;

  static void fields(auto& self, auto&& field) { field("cancel", self.cancel); }
};

struct ListGames {
  static constexpr std::string_view type = "list_games";
  Omittable<bool> finished;
  Omittable<std::string> before;
  Omittable<int> limit;
  Omittable<bool> is_public;
  Omittable<bool> my_turn;
  Omittable<bool> slow_endings;

  static void fields(auto& self, auto&& field) {
    field("finished", self.finished);
    field("before", self.before);
    field("limit", self.limit);
    field("public", self.is_public);
    field("my_turn", self.my_turn);
    field("slow_endings", self.slow_endings);
  }
  void validate() const;
};

struct Ping {
  static constexpr std::string_view type = "ping";
};

struct WatchLobby {
  static constexpr std::string_view type = "watch_lobby";
};

struct LeaveLobby {
  static constexpr std::string_view type = "leave_lobby";
};

struct Create {
  static constexpr std::string_view type = "create";
  WantedTerms wanted;
  Omittable<ColorChoice> color;
  Omittable<Position> position;
  Omittable<bool> is_public;
  Omittable<int> computer;

  static void fields(auto& self, auto&& field) {
    WantedTerms::fields(self.wanted, field);
    field("color", self.color);
    field("position", self.position);
    field("public", self.is_public);
    field("computer", self.computer);
  }
  void validate() const;
};

struct AskReview {
  static constexpr std::string_view type = "review";
  Omittable<GameCode> game;
  Omittable<std::string> moves;
  Omittable<Position> position;
  Omittable<int> opening_plies;
  Omittable<Color> winner;

  static void fields(auto& self, auto&& field) {
    field("game", self.game);
    field("moves", self.moves);
    field("position", self.position);
    field("opening_plies", self.opening_plies);
    field("winner", self.winner);
  }
  void validate() const;
  /// What `moves` spell. Throws `Refusal`, unless it has been validated.
  Game imported() const;
};

struct CancelReview {
  static constexpr std::string_view type = "cancel_review";
};

struct Evaluate {
  static constexpr std::string_view type = "evaluate";
  Position position;
  Omittable<bool> deepen;

  static void fields(auto& self, auto&& field) {
    field("position", self.position);
    field("deepen", self.deepen);
  }
};

struct CancelEvaluation {
  static constexpr std::string_view type = "cancel_evaluation";
};

/// The base of every request that goes to a game's room.
struct AboutGame {
  GameCode game;

  static void fields(auto& self, auto&& field) { field("game", self.game); }
};

struct Join : AboutGame {
  static constexpr std::string_view type = "join";
  Omittable<bool> visible;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("visible", self.visible);
  }
};

struct Watch : AboutGame {
  static constexpr std::string_view type = "watch";
  Omittable<bool> visible;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("visible", self.visible);
  }
};

struct Leave : AboutGame {
  static constexpr std::string_view type = "leave";
};

struct Move : AboutGame {
  static constexpr std::string_view type = "move";
  Square square;
  Omittable<std::int64_t> version;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("square", self.square);
    field("version", self.version);
  }
};

struct FocusGame : AboutGame {
  static constexpr std::string_view type = "focus_game";
  bool is_visible = false;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("visible", self.is_visible);
  }
};

struct SetConditionalMoves : AboutGame {
  static constexpr std::string_view type = "conditional_moves";
  std::vector<std::string> lines;
  Omittable<std::int64_t> version;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("lines", self.lines);
    field("version", self.version);
  }
  void validate() const;
};

struct Resign : AboutGame {
  static constexpr std::string_view type = "resign";
  /// What went wrong with a bot's program, for its owner.
  Omittable<Fault> fault;
  Omittable<std::string> detail;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("fault", self.fault);
    field("detail", self.detail);
  }
  void validate();
};

struct Abort : AboutGame {
  static constexpr std::string_view type = "abort";
};

struct Claim : AboutGame {
  static constexpr std::string_view type = "claim";
};

struct AboutOffer : AboutGame {
  OfferKind kind = OfferKind::draw;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("kind", self.kind);
  }
};

struct Offer : AboutOffer {
  static constexpr std::string_view type = "offer";
};

struct Accept : AboutOffer {
  static constexpr std::string_view type = "accept";
};

struct Decline : AboutOffer {
  static constexpr std::string_view type = "decline";
};

struct Say : AboutGame {
  static constexpr std::string_view type = "chat";
  std::string text;

  static void fields(auto& self, auto&& field) {
    AboutGame::fields(self, field);
    field("text", self.text);
  }
  void validate();
};

using Request = std::variant<
    Move, Hello, Rename, Transfer, ListGames, Ping, WatchLobby, LeaveLobby, Create, Join, Watch, Leave,
    Resign, Abort, Claim, Offer, Accept, Decline, Say, AskReview, CancelReview, Evaluate, CancelEvaluation,
    ChangePassword, LogOut, DeleteAccount, AdoptGuest, HideChat, ListBots, CreateBot, RenewBotToken,
    DeleteBot, FindPlayers, Moderate, ResetPassword, SetAccess, CreateInvitation, AskProfile, AskLeaderboard,
    Seek, CancelSeek, Challenge, AcceptChallenge, DeclineChallenge, CreateTournament, ListTournaments,
    WatchTournament, LeaveTournament, AskRound, Enter, Withdraw, AddEntrants, DirectTournament, SetResult,
    RestartBoard, SetConditionalMoves, AskVacation, Focus, FocusGame, SubscribePush, UnsubscribePush,
    ListChallenges, Explore, SearchLibrary, AskPuzzle, FinishPuzzle, AskStatistics, ChangeTournament,
    EditEntrant, EditDraft, SetStaff, AskStaff, AskKey, ReportResult, SetMoves, AskLog, FindEntrants,
    CheckRatingFile, AskStandings, AskScorecard, AskLosses, CreateClub, ListClubs, AskClub, ChangeClub,
    JoinClub, LeaveClub, DeleteClub, SetClubRole, EndSeries, AskSeason, SetSeason, DeleteSeason, ListLogins,
    NewRecoveryCodes, MakeReport, ListReports, CloseReport, AskAdminLog>;

struct ClientMessage {
  Request request;
  Omittable<RequestId> id;
};

/// A message that could not be read, with whatever it gave that helps its sender to place the error.
struct Unreadable {
  Refusal refusal;
  Omittable<RequestId> id;
  Omittable<GameCode> game;
};

inline constexpr int default_depth = 16;

/// Strict: an unknown field, or a value out of range, is refused by name. Names and chat come out cleaned.
std::variant<ClientMessage, Unreadable> read_client_message(std::string_view json,
                                                            int deepest = default_depth);

std::string write(const ClientMessage& message);

}  // namespace othello::protocol
