#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/values.hpp"

/// The messages about accounts, bots and administration.
namespace othello::protocol {

struct ChangePassword {
  static constexpr std::string_view type = "change_password";
  std::string password;
  std::string new_password;

  static void fields(auto& self, auto&& field) {
    field("password", self.password);
    field("new_password", self.new_password);
  }
  void validate();
};

struct LogOut {
  static constexpr std::string_view type = "log_out";
  Omittable<bool> everywhere;
  /// By default, the one that sends it.
  Omittable<std::string> login;

  static void fields(auto& self, auto&& field) {
    field("everywhere", self.everywhere);
    field("login", self.login);
  }
  void validate() const;
};

struct ListLogins {
  static constexpr std::string_view type = "list_logins";
};

struct Login {
  std::string id;
  std::string device;
  std::optional<Millis> first_seen;
  std::optional<Millis> last_seen;
  bool is_current = false;

  static void fields(auto& self, auto&& field) {
    field("login", self.id);
    field("device", self.device);
    field("first_seen", self.first_seen);
    field("last_seen", self.last_seen);
    field("current", self.is_current);
  }
};

struct Logins {
  static constexpr std::string_view type = "logins";
  std::vector<Login> logins;
  int recovery_codes_left = 0;

  static void fields(auto& self, auto&& field) {
    field("logins", self.logins);
    field("recovery_codes_left", self.recovery_codes_left);
  }
};

struct NewRecoveryCodes {
  static constexpr std::string_view type = "new_recovery_codes";
  std::string password;

  static void fields(auto& self, auto&& field) { field("password", self.password); }
  void validate();
};

struct RecoveryCodes {
  static constexpr std::string_view type = "recovery_codes";
  std::vector<std::string> codes;

  static void fields(auto& self, auto&& field) { field("codes", self.codes); }
};

struct DeleteAccount {
  static constexpr std::string_view type = "delete_account";
  std::string password;

  static void fields(auto& self, auto&& field) { field("password", self.password); }
  void validate();
};

struct AdoptGuest {
  static constexpr std::string_view type = "adopt_guest";
  std::string token;

  static void fields(auto& self, auto&& field) { field("token", self.token); }
};

struct HideChat {
  static constexpr std::string_view type = "hide_chat";
  PlayerId player;
  Omittable<bool> hidden;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("hidden", self.hidden);
  }
};

/// What only a player themself is told.
struct Standing {
  bool is_admin = false;
  bool is_muted = false;
  std::vector<PlayerId> hidden;
  Omittable<Millis> muted_until;

  static void fields(auto& self, auto&& field) {
    field("admin", self.is_admin);
    field("muted", self.is_muted);
    field("hidden", self.hidden);
    field("muted_until", self.muted_until);
  }
  bool operator==(const Standing&) const = default;
};

struct AccountNews {
  static constexpr std::string_view type = "account";
  Player player;
  Standing account;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("account", self.account);
  }
};

// Bots.

struct ListBots {
  static constexpr std::string_view type = "list_bots";
};

struct CreateBot {
  static constexpr std::string_view type = "create_bot";
  std::string name;

  static void fields(auto& self, auto&& field) { field("name", self.name); }
  void validate();
};

struct RenewBotToken {
  static constexpr std::string_view type = "renew_bot_token";
  PlayerId bot;

  static void fields(auto& self, auto&& field) { field("bot", self.bot); }
};

struct DeleteBot {
  static constexpr std::string_view type = "delete_bot";
  PlayerId bot;

  static void fields(auto& self, auto&& field) { field("bot", self.bot); }
};

struct Bots {
  static constexpr std::string_view type = "bots";
  std::vector<Player> bots;

  static void fields(auto& self, auto&& field) { field("bots", self.bots); }
};

struct BotToken {
  static constexpr std::string_view type = "bot_token";
  Player bot;
  std::string token;

  static void fields(auto& self, auto&& field) {
    field("bot", self.bot);
    field("token", self.token);
  }
};

// Administration.

struct FindPlayers {
  static constexpr std::string_view type = "find_players";
  Omittable<std::string> name;

  static void fields(auto& self, auto&& field) { field("name", self.name); }
  void validate();
};

struct Moderate {
  static constexpr std::string_view type = "moderate";
  PlayerId player;
  Omittable<bool> muted;
  Omittable<bool> banned;
  Omittable<bool> admin;
  /// Of the mute or ban that this imposes. Without it, they are for good.
  Omittable<Millis> duration;
  Omittable<std::string> note;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("muted", self.muted);
    field("banned", self.banned);
    field("admin", self.admin);
    field("duration_ms", self.duration);
    field("note", self.note);
  }
  void validate();
};

struct ResetPassword {
  static constexpr std::string_view type = "reset_password";
  PlayerId player;

  static void fields(auto& self, auto&& field) { field("player", self.player); }
};

struct SetAccess {
  static constexpr std::string_view type = "set_access";
  Omittable<bool> is_closed;

  static void fields(auto& self, auto&& field) { field("closed", self.is_closed); }
};

struct AccessNews {
  static constexpr std::string_view type = "access";
  bool is_closed = false;

  static void fields(auto& self, auto&& field) { field("closed", self.is_closed); }
};

struct CreateInvitation {
  static constexpr std::string_view type = "create_invitation";
  Omittable<int> uses;

  static void fields(auto& self, auto&& field) { field("uses", self.uses); }
  void validate() const;
};

/// A player as administrators see them.
struct Dossier {
  Player player;
  bool is_admin = false;
  bool is_muted = false;
  bool is_banned = false;
  bool is_online = false;
  Omittable<Millis> muted_until;
  Omittable<Millis> banned_until;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("admin", self.is_admin);
    field("muted", self.is_muted);
    field("banned", self.is_banned);
    field("online", self.is_online);
    field("muted_until", self.muted_until);
    field("banned_until", self.banned_until);
  }
};

struct Players {
  static constexpr std::string_view type = "players";
  std::vector<Dossier> players;

  static void fields(auto& self, auto&& field) { field("players", self.players); }
};

struct NewPassword {
  static constexpr std::string_view type = "new_password";
  Player player;
  std::string password;

  static void fields(auto& self, auto&& field) {
    field("player", self.player);
    field("password", self.password);
  }
};

struct Invitation {
  static constexpr std::string_view type = "invitation";
  std::string code;
  int uses = 0;
  Millis expires_in{};

  static void fields(auto& self, auto&& field) {
    field("code", self.code);
    field("uses", self.uses);
    field("expires_in_ms", self.expires_in);
  }
};

}  // namespace othello::protocol
