#pragma once

#include "protocol/accounts.hpp"

/// Players' reports, and the log of what administrators do.
namespace othello::protocol {

enum class ReportKind : std::uint8_t { name, chat, game };

constexpr auto words(ReportKind /*tag*/) {
  return std::to_array<std::string_view>({"name", "chat", "game"});
}

struct MakeReport {
  static constexpr std::string_view type = "report";
  ReportKind kind = ReportKind::name;
  PlayerId player;
  Omittable<GameCode> game;
  /// The line of chat that is meant.
  Omittable<std::string> text;
  Omittable<std::string> comment;

  static void fields(auto& self, auto&& field) {
    field("kind", self.kind);
    field("player", self.player);
    field("game", self.game);
    field("text", self.text);
    field("comment", self.comment);
  }
  void validate();
};

struct ListReports {
  static constexpr std::string_view type = "list_reports";
  Omittable<bool> closed;
  Omittable<std::int64_t> after;

  static void fields(auto& self, auto&& field) {
    field("closed", self.closed);
    field("after", self.after);
  }
};

struct CloseReport {
  static constexpr std::string_view type = "close_report";
  std::int64_t report = 0;
  Omittable<std::string> note;

  static void fields(auto& self, auto&& field) {
    field("report", self.report);
    field("note", self.note);
  }
  void validate();
};

/// `name`, `moves` and `chat` are the server's own copies, from when the report was made.
struct Report {
  std::int64_t number = 0;
  ReportKind kind = ReportKind::name;
  Millis made_at{};
  Player reporter;
  Dossier accused;
  std::string name;
  std::optional<std::string> comment;
  std::optional<GameCode> game;
  std::optional<std::string> moves;
  std::optional<std::string> text;
  std::vector<ChatLine> chat;
  std::optional<Millis> closed_at;

  static void fields(auto& self, auto&& field) {
    field("report", self.number);
    field("kind", self.kind);
    field("made_at", self.made_at);
    field("reporter", self.reporter);
    field("accused", self.accused);
    field("name", self.name);
    field("comment", self.comment);
    field("game", self.game);
    field("moves", self.moves);
    field("text", self.text);
    field("chat", self.chat);
    field("closed_at", self.closed_at);
  }
};

struct Reports {
  static constexpr std::string_view type = "reports";
  std::vector<Report> reports;
  int open = 0;
  std::optional<std::int64_t> next;

  static void fields(auto& self, auto&& field) {
    field("reports", self.reports);
    field("open", self.open);
    field("next", self.next);
  }
};

enum class AdminAction : std::uint8_t {
  mute,
  unmute,
  ban,
  unban,
  promote,
  demote,
  reset_password,
  close_site,
  open_site,
  revoke_invitations,
  invite,
  close_report,
  manage_tournament,
  manage_club,
  appoint,
  restore,
  library_add,
  library_clear,
  other,
};

/// The words are on disk. `other` stands for a newer server's.
constexpr auto words(AdminAction /*tag*/) {
  return std::to_array<std::string_view>({"mute", "unmute", "ban", "unban", "promote", "demote",
                                          "reset_password", "close_site", "open_site", "revoke_invitations",
                                          "invite", "close_report", "manage_tournament", "manage_club",
                                          "appoint", "restore", "library_add", "library_clear", "other"});
}

struct AdminLogEntry {
  std::int64_t number = 0;
  Millis at{};
  /// None for a command on the server.
  std::optional<Player> by;
  AdminAction action = AdminAction::other;
  std::optional<Player> player;
  std::optional<Millis> until;
  /// A report's number, a club's or a tournament's code, or a count.
  std::optional<std::string> subject;
  std::optional<std::string> note;

  static void fields(auto& self, auto&& field) {
    field("number", self.number);
    field("at", self.at);
    field("by", self.by);
    field("action", self.action);
    field("player", self.player);
    field("until", self.until);
    field("subject", self.subject);
    field("note", self.note);
  }
};

struct AskAdminLog {
  static constexpr std::string_view type = "admin_log";
  Omittable<std::int64_t> before;
  Omittable<PlayerId> player;

  static void fields(auto& self, auto&& field) {
    field("before", self.before);
    field("player", self.player);
  }
};

struct AdminLog {
  static constexpr std::string_view type = "admin_log";
  std::vector<AdminLogEntry> entries;
  std::optional<std::int64_t> next;

  static void fields(auto& self, auto&& field) {
    field("entries", self.entries);
    field("next", self.next);
  }
};

}  // namespace othello::protocol
