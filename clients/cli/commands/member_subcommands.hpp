#pragma once

#include <functional>
#include <string>
#include <utility>

#include "clients/cli/commands/arenas.hpp"
#include "clients/cli/commands/flags.hpp"

namespace othello::cli {

/// The subcommands for accounts, ratings, pairing and administration. It must outlive the parsing.
class MemberSubcommands {
 public:
  MemberSubcommands(CLI::App& app, Actions& actions) : actions_(actions) {
    add_pairing(app);
    add_account(app);
    add_report(app);
    add_bots(add(app, "bots", "List your bot accounts, or manage them", list_bots));
    add(app, "league", "Show the bots' league", show_league);
    add_administration(add(app, "admin", "For administrators", {}));
  }

  /// That of a link that was given.
  std::optional<Address> server() const {
    return reported_game_.empty() ? std::nullopt : Invite::parse(reported_game_).server;
  }

 private:
  using Action = Actions::mapped_type;
  using NamedAction = std::function<void(const Invocation&, const std::string&)>;

  CLI::App& add(CLI::App& parent, const char* word, const char* help, Action action) {
    CLI::App* command = parent.add_subcommand(word, help);
    command->require_subcommand(action ? 0 : 1, 1);
    actions_[command] = std::move(action);
    return *command;
  }

  /// Without `if_absent`, which is then its help, the name is required.
  CLI::App& add_named(CLI::App& parent, const char* word, const char* help, NamedAction action,
                      const char* if_absent = nullptr) {
    CLI::App& command = add(parent, word, help, [this, action = std::move(action)](const Invocation& how) {
      action(how, checked_name(name_));
    });
    command.add_option("NAME", name_, if_absent != nullptr ? if_absent : "")->required(if_absent == nullptr);
    return command;
  }

  void add_pairing(CLI::App& app) {
    const std::string usual_clock = "5+3";
    game_.add_shared_terms_to(
        add(app, "seek", "Play whoever wants the same game and is near your rating",
            [this, usual_clock](const Invocation& how) { seek(how, {game_.terms(usual_clock)}); }),
        usual_clock);
    game_.add_terms_to(add_named(
        app, "challenge", "Challenge a member or a bot who is online, or to a slow game also one who is not",
        [this](const Invocation& how, const std::string& name) {
          challenge(how, {game_.terms(), name, {}, protocol::from_word<protocol::ColorChoice>(game_.color)});
        }));
    add_named(app, "accept", "Accept a challenge, or wait for one", accept_challenge,
              "Whose (default: anyone's)");
    add_named(app, "decline", "Decline that player's challenge, or withdraw yours to them",
              decline_challenge);
    add_named(app, "profile", "Show a member's rating and games", show_profile, "Whose (default: yours)");
    CLI::App& leaderboard =
        add(app, "leaderboard", "List the members by rating",
            [this](const Invocation& how) { show_leaderboard(how, switch_, is_slow_, is_over_the_board_); });
    leaderboard.add_flag("--bots", switch_, "The bots' instead");
    leaderboard.add_flag("--slow", is_slow_, "By the ratings of slow games");
    leaderboard.add_flag("--over-the-board", is_over_the_board_, "By the ratings of games on real boards")
        ->excludes("--slow");
  }

  void add_account(CLI::App& app) {
    add_named(app, "register", "Become a member, and keep your games",
              [this](const Invocation& how, const std::string& name) { register_as(how, name, invitation_); })
        .add_option("--invitation", invitation_, "For a server that is closed");
    add_named(app, "login", "Log in; the password is asked for, or read from standard input",
              [this](const Invocation& how, const std::string& name) {
                (switch_ ? recover_account : log_in)(how, name);
              })
        .add_flag("--recover", switch_, "With a recovery code and a new password instead");
    add(app, "logout", "Log out", [this](const Invocation& how) {
      log_out(how, switch_);
    }).add_flag("--everywhere", switch_, "On all your devices");
    CLI::App& account = add(app, "account", "Your password, recovery codes, logins and data", {});
    add(account, "adopt", "Make the games and entries that you had as a guest yours", adopt_guest);
    add(account, "password", "Change your password, and log out your other devices", change_password);
    add(account, "recovery-codes", "Replace the codes for a forgotten password, and print the new ones",
        renew_recovery_codes);
    add(account, "logins", "List the devices on which you are logged in", list_logins);
    add(account, "end-login", "Log one of them out", [this](const Invocation& how) { end_login(how, text_); })
        .add_option("ID", text_, "From account logins")
        ->required();
    add(account, "export", "Save all that the server stores about you, as JSON",
        [this](const Invocation& how) { export_own_data(how, text_); })
        .add_option("FILE", text_, "Or - for standard output")
        ->required();
    add(account, "delete", "Delete your account and bots; their games stay, anonymous", delete_account);
  }

  void add_report(CLI::App& app) {
    CLI::App& report =
        add_named(app, "report", "Tell the administrators of a member's name, or of someone in a game",
                  [this](const Invocation& how, const std::string& name) {
                    protocol::MakeReport request{.comment = remark()};
                    if (!reported_game_.empty()) {
                      request.kind = switch_ ? protocol::ReportKind::chat : protocol::ReportKind::game;
                      request.game = Invite::parse(reported_game_).code;
                    }
                    report_player(how, name, request);
                  });
    CLI::Option* game =
        report.add_option("--game", reported_game_, "It is about their play in that game")->type_name("CODE");
    report.add_flag("--chat", switch_, "It is about what they said there")->needs(game);
    report.add_option("--comment", remark_, "What is wrong");
  }

  std::optional<std::string> remark() const {
    return remark_.empty() ? std::nullopt : std::optional(printable(remark_));
  }

  void add_moderation(CLI::App& admin, const char* word, const char* help, const protocol::Moderate& change,
                      const char* outcome) {
    CLI::App& command =
        add_named(admin, word, help, [this, change, outcome](const Invocation& how, const std::string& who) {
          protocol::Moderate request = change;
          if (term_) request.duration = parse_term(*term_);
          request.note = remark();
          moderate(how, who, request, outcome);
        });
    if (change.muted.value_or(false) || change.banned.value_or(false))
      command.add_option("--for", term_, "How long, such as 12h or 3d (default: for good)")
          ->type_name("TIME");
    command.add_option("--note", remark_, "Why, for the log");
  }

  void add_reports(CLI::App& admin) {
    add(admin, "reports", "Show players' reports, with the evidence", [this](const Invocation& how) {
      list_reports(how, switch_);
    }).add_flag("--closed", switch_, "The closed ones instead");
    CLI::App& close =
        add(admin, "close-report", "Take a report out of the queue",
            [this](const Invocation& how) { close_report(how, {number_.value_or(0), remark()}); });
    close.add_option("NUMBER", number_)->required();
    close.add_option("--note", remark_, "What was done, for the log");
    add_named(
        admin, "log", "Show what administrators have done, newest first",
        [this](const Invocation& how, const std::string& who) { show_admin_log(how, who, number_); },
        "To whom (default: anyone)")
        .add_option("--before", number_, "Only entries before that one");
  }

  void add_bots(CLI::App& bots) {
    add_named(bots, "add", "Make a bot account, and print its token", create_bot);
    add_named(bots, "renew-token", "Revoke a bot's token, and print a new one", renew_bot_token);
    add_named(bots, "losses", "List a bot's last losses, each with its cause", list_losses,
              "Which bot (default: the one in OTHELLO_TOKEN)");
    add_named(bots, "delete", "Delete a bot account", delete_bot);
  }

  void add_administration(CLI::App& admin) {
    add_named(admin, "find", "List members, and guests who are online", find_players,
              "How the name begins (default: administrators, and the muted and banned)");
    add_reports(admin);
    add_moderation(admin, "mute", "Keep a player from chatting", {.muted = true}, "is muted");
    add_moderation(admin, "unmute", "Let them chat again", {.muted = false}, "may chat again");
    add_moderation(admin, "ban", "Keep a player out; they forfeit their games and leave their tournaments",
                   {.banned = true}, "is banned");
    add_moderation(admin, "unban", "Let them in again", {.banned = false}, "may come back");
    add_moderation(admin, "promote", "Make a member an administrator", {.admin = true},
                   "is an administrator");
    add_moderation(admin, "demote", "Make them an ordinary member again", {.admin = false},
                   "is no longer an administrator");
    add_named(admin, "reset-password", "Give a member a new password", reset_password);
    add(admin, "close", "Admit members only, and revoke all invitations",
        [](const Invocation& how) { set_access(how, true); });
    add(admin, "open", "Admit everyone", [](const Invocation& how) { set_access(how, false); });
    add(admin, "invite", "Make a code with which to register on a closed server",
        [this](const Invocation& how) { invite(how, uses_); })
        .add_option("--uses", uses_, "How many it admits")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
  }

  Actions& actions_;
  // Only one subcommand is parsed, so they share these.
  NewGameFlags game_;
  std::string name_;
  std::string invitation_;
  std::string text_;
  std::string reported_game_;
  std::string remark_;
  std::optional<std::string> term_;
  std::optional<std::int64_t> number_;
  bool switch_ = false;
  bool is_slow_ = false;
  bool is_over_the_board_ = false;
  int uses_ = 1;
};

}  // namespace othello::cli
