#pragma once

#include <climits>
#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "clients/cli/commands/directing.hpp"
#include "clients/cli/commands/flags.hpp"

namespace othello::cli {

/// What the subcommands of `othello tournament` share. Only one is parsed, so they share their values too.
class TournamentGroup {
 protected:
  using News = protocol::TournamentNews;

  /// `tournament` gets the code or link that is given.
  TournamentGroup(CLI::App& group, Actions& actions, std::string& tournament)
      : group_(group), actions_(actions), tournament_(tournament) {}

  protocol::TournamentCode code() const { return TournamentInvite::parse(tournament_).code; }
  EventLink link() const { return EventLink::parse(tournament_); }
  CLI::App& group() { return group_; }

  CLI::App& add_plain(const char* word, const char* help, Actions::mapped_type action) {
    CLI::App& command = *group_.add_subcommand(word, help);
    actions_[&command] = std::move(action);
    return command;
  }

  CLI::App& add(const char* word, const char* help, Actions::mapped_type action) {
    CLI::App& command = add_plain(word, help, std::move(action));
    command.add_option("CODE", tournament_, "The tournament's code or link")->required();
    return command;
  }

  CLI::App& add_request(const char* word, const char* help,
                        const std::function<protocol::Request(const News&)>& request) {
    return add(word, help,
               [this, request](const Invocation& how) { direct_tournament(how, code(), request); });
  }

  static CLI::Option* add_number(CLI::App& command, const char* name, auto& value, const char* help) {
    return command.add_option(name, value, help)->check(CLI::Range(1, INT_MAX, "POSITIVE"));
  }

  static void add_details(CLI::App& command, protocol::Registration& details) {
    CLI::Option* id = add_field(command, "--wof-id", details.wof_id, "The federation's number for them")
                          ->check(CLI::Range(1, INT_MAX, "POSITIVE"));
    command
        .add_flag_callback(
            "--newcomer", [&details] { details.wof_id = 0; }, "They have no such number yet")
        ->excludes(id);
    add_field(command, "--country", details.country, "Three letters, such as FRA");
    add_field(command, "--club", details.club, "For --keep-apart, and to tell namesakes apart");
    add_field(command, "--family-name", details.family_name, "For the rating file");
    add_field(command, "--given-name", details.given_name, "For the rating file");
  }

  static void add_event_options(CLI::App& command, protocol::EventOptions& options) {
    for (const auto& [name, field, help] :
         {std::tuple{"--drafts,!--no-drafts", &options.drafts, "Each round is a draft until you publish it"},
          {"--check-in,!--no-check-in", &options.check_in, "Only those who have checked in are paired"},
          {"--third-place,!--no-third-place", &options.third_place,
           "The finals have a game for third place"}})
      command.add_flag_function(name, [flag = field](std::int64_t count) { *flag = count > 0; }, help);
    command
        .add_option_function<std::string>(
            "--keep-apart",
            [&options](const std::string& given) {
              options.keep_apart = from_word<protocol::KeepApart>(given);
            },
            "Who is not paired in round 1")
        ->check(CLI::IsMember({"nobody", "club", "country"}));
    add_field(command, "--bye-discs", options.bye_discs, "What a bye adds to the discs (default: 32)")
        ->check(CLI::Range(0, 64));
    add_field(command, "--finals", options.finals, "How many play a knock-out after the rounds")
        ->check(CLI::IsMember({0, 2, 4, 8}));
    add_field(command, "--best-of", options.best_of, "Games of each of its matches")
        ->check(CLI::IsMember({1, 3}));
    add_field(command, "--host-country", options.host_country, "For the rating file, such as France");
    add_field(command, "--date", options.date, "The same: its first day, as 2026-03-14");
    add_field(command, "--last-date", options.last_date, "The same: its last day, if it has several");
    add_field(command, "--sender", options.sender, "The same: who sends it in");
  }

 private:
  CLI::App& group_;
  Actions& actions_;
  std::string& tournament_;
};

}  // namespace othello::cli
