#pragma once

#include <string>
#include <utility>
#include <vector>

#include "clients/cli/commands/clubs.hpp"
#include "clients/cli/commands/flags.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {

/// The subcommands of `othello club`. It must outlive the parsing.
class ClubSubcommands {
 public:
  ClubSubcommands(CLI::App& app, Actions& actions)
      : group_(*app.add_subcommand("club", "List clubs; or found, join or run one")), actions_(actions) {
    group_.require_subcommand(0, 1);
    group_.add_option("--search", text_, "List only those with this in their names");
    actions[&group_] = [this](const Invocation& how) { list_clubs(how, text_); };
    add_for_members();
    add_for_organisers();
    add_roles();
    add_seasons();
  }

  /// If the club was named by its link.
  std::optional<Address> server() const {
    return is_club_link(club_) ? ClubInvite::parse(club_).server : std::nullopt;
  }

 private:
  CLI::App& add(const char* word, const char* help, Actions::mapped_type action) {
    CLI::App& command = *group_.add_subcommand(word, help);
    actions_[&command] = std::move(action);
    command.add_option("CLUB", club_, "The club's name, code or link")->required();
    return command;
  }

  void add_settings(CLI::App& command, const std::string& access_default, const std::string& zone_default) {
    command
        .add_option_function<std::string>(
            "--access",
            [this](const std::string& given) { change_.access = from_word<protocol::ClubAccess>(given); },
            "Anyone joins, asks to join, or needs its link" + access_default)
        ->check(CLI::IsMember({"open", "request", "link"}));
    add_field(command, "--time-zone", change_.time_zone,
              ("Of its weekly events, such as Europe/Paris" + zone_default).c_str());
  }

  void add_for_members() {
    CLI::App& found = add("new", "Found a club, and print its link", [this](const Invocation& how) {
      found_club(how, {printable(club_), change_.access, change_.time_zone});
    });
    found.get_option("CLUB")->description("Its name");
    add_settings(found, " (default: request)", " (default: this computer's)");
    add("show", "Print its notice, members, events and seasons", [this](const Invocation& how) {
      show_club(how, club_, switch_);
    }).add_flag("--all", switch_, "All past events, not only the last 20");
    add("join", "Join, or ask to; its organisers can then enter you in its events",
        [this](const Invocation& how) { join_club(how, club_); });
    add("leave", "Leave, or take your request back",
        [this](const Invocation& how) { leave_club(how, club_); });
  }

  void add_for_organisers() {
    CLI::App& set = add("set", "Change its name, notice or settings",
                        [this](const Invocation& how) { change_club(how, club_, change_); });
    add_field(set, "--rename", change_.name, "Its new name");
    add_field(set, "--notice", change_.notice, "For its page; \"\" takes it down");
    add_settings(set, "", "");
    set.add_flag_callback(
        "--new-link", [this] { change_.new_key = true; }, "Replace the link with which anyone can join");
    add("stop-weekly", "Stop repeating an event",
        [this](const Invocation& how) { end_series(how, club_, text_); })
        .add_option("EVENT", text_, "Its name or code")
        ->required();
    add("delete", "Delete the club and its seasons", [this](const Invocation& how) {
      delete_club(how, club_, switch_);
    }).add_flag("--yes", switch_, "Without asking");
  }

  void add_roles() {
    using enum protocol::ClubRole;
    const auto add_change = [this](const char* word, const char* help, const RoleChange& change) {
      return add(word, help, [this, change](const Invocation& how) { set_roles(how, club_, names_, change); })
          .add_option("NAME", names_)
          ->required();
    };
    add_change("accept", "Let in those who have asked", {{applicant}, member, "is a member"});
    add_change("decline", "Turn them down", {{applicant}, none, "is turned down"});
    add_change("remove", "Take members out; they can join again",
               {{member, organiser}, none, "is no longer a member"});
    add_change("bar", "Take them out, and keep them out",
               {{applicant, member, organiser}, barred, "is barred"});
    add_change("unbar", "Let them join again", {{barred}, none, "may join again"});
    add_change("promote", "Make members organisers", {{member}, organiser, "is an organiser"});
    add_change("demote", "Make them ordinary members again", {{organiser}, member, "is an ordinary member"});
    add_change("hand-over", "Make a member the owner, and yourself an organiser",
               {{member, organiser}, owner, "owns the club"})
        ->expected(1);
  }

  void add_season_settings(CLI::App& command) {
    add_field(command, "--points", season_.points,
              "For first place, second place and so on, such as 10,6,4,2,1")
        ->delimiter(',')
        ->check(CLI::Range(0, 10'000));
    add_field(command, "--best", season_.best, "How many of a player's results count; 0 for all")
        ->check(CLI::Range(0, protocol::most_season_events));
    add_events(command, "--add", season_.add, "Events that count; a weekly one brings its repeats");
  }

  static void add_events(CLI::App& command, const char* name,
                         protocol::Omittable<std::vector<protocol::TournamentCode>>& field,
                         const char* help) {
    const auto take = [&field](const std::vector<std::string>& events) {
      std::vector<protocol::TournamentCode>& codes = field.emplace();
      for (const std::string& event : events) codes.push_back(TournamentInvite::parse(event).code);
    };
    command.add_option_function<std::vector<std::string>>(name, take, help)->type_name("CODE");
  }

  void add_seasons() {
    add("season", "Print a season's standings", [this](const Invocation& how) {
      show_season(how, club_, text_);
    }).add_option("SEASON", text_, "Its name or number (default: the newest)");
    CLI::App& create =
        add("new-season", "Begin a season, by default with the Grand Prix's points and the best 4",
            [this](const Invocation& how) { set_season(how, club_, "", season_); });
    add_field(create, "NAME", season_.name, "")->required();
    add_season_settings(create);
    CLI::App& set = add("set-season", "Change a season's points or events",
                        [this](const Invocation& how) { set_season(how, club_, text_, season_); });
    const auto is_named = [](const std::string& given) { return given.empty() ? "name the season" : ""; };
    set.add_option("SEASON", text_, "Its name or number")->required()->check(is_named);
    add_field(set, "--rename", season_.name, "Its new name");
    add_season_settings(set);
    add_events(set, "--drop", season_.drop, "Events that no longer count");
    add("delete-season", "Delete a season, but not its events",
        [this](const Invocation& how) { delete_season(how, club_, text_); })
        .add_option("SEASON", text_, "Its name or number")
        ->required()
        ->check(is_named);
  }

  CLI::App& group_;
  Actions& actions_;
  // Only one subcommand is parsed, so they share these.
  std::string club_;
  std::string text_;
  std::vector<std::string> names_;
  protocol::ChangeClub change_;
  protocol::SetSeason season_;
  bool switch_ = false;
};

}  // namespace othello::cli
