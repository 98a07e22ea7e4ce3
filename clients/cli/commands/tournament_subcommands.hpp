#pragma once

#include <chrono>
#include <climits>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "clients/cli/commands/directing_subcommands.hpp"
#include "engine/text/unicode.hpp"

namespace othello::cli {

/// The subcommands of `othello tournament`. It must outlive the parsing.
class TournamentSubcommands : TournamentGroup {
 public:
  /// `tournament` gets the code or link that is given.
  TournamentSubcommands(CLI::App& app, Actions& actions, std::string& tournament)
      : TournamentGroup(
            *app.add_subcommand("tournament", "List tournaments; or play in one, follow it or direct it"),
            actions, tournament) {
    group().require_subcommand(0, 1);
    group().add_flag("--all", lists_all_, "List all of your own, not only the newest 30");
    actions[&group()] = [this](const Invocation& how) { list_tournaments(how, lists_all_); };
    add_new();
    add_for_players();
    add_adding();
    add_for_directors();
    directing_.emplace(group(), actions, tournament);
  }

 private:
  int round_meant(const News& news) const {
    if (!round_ && news.settings.all_at_once)
      throw UsageError("all rounds are played at once, so say which with --round");
    return round_.value_or(news.round);
  }

  void add_new() {
    CLI::App& command = add_plain("new", "Make a tournament, and print its link",
                                  [this](const Invocation& how) { create(how); });
    command.add_option("NAME", text_)->required();
    command.add_option("--system", system_, "A Swiss by default")
        ->type_name("{swiss,round-robin,double-round-robin}")
        ->check(CLI::IsMember({"swiss", "round-robin", "double-round-robin"}).description(""));
    command.add_option("--rounds", round_, "Of a Swiss (default: 5)")
        ->check(CLI::Range(1, protocol::most_swiss_rounds));
    game_.add_shared_terms_to(command, "10+0");
    command.add_flag("--public", game_.is_public, "List it for anyone to enter, rather than by link only");
    command.add_flag("--bots", takes_bots_, "Let bot accounts enter");
    command.add_flag("--no-chat", is_silent_, "Switch chat off in its games");
    command.add_flag("--over-the-board", is_over_the_board_, "Play on real boards: you enter the results");
    command.add_flag("--all-at-once", is_all_at_once_,
                     "Start all games of a round robin with a slow clock together");
    command
        .add_option("--first-move-seconds", grace_,
                    "Seconds for a first move before it is forfeited (default: 180)")
        ->check(CLI::Range(1, 3600));
    command.add_option("--break-seconds", rest_, "Seconds between rounds")
        ->check(CLI::Range(0, 3600))
        ->capture_default_str();
    command.add_option("--brightwell", brightwell_, "C of the tie-break")
        ->check(CLI::Range(0, 100))
        ->capture_default_str();
    add_event_options(command, options_);
  }

  void create(const Invocation& how) {
    const protocol::WantedTerms terms = game_.terms(is_over_the_board_ ? "" : "10+0", !is_over_the_board_);
    if (is_all_at_once_ && (system_ == "swiss" || is_over_the_board_ || !terms.is_slow()))
      throw UsageError(
          "--all-at-once needs --system round-robin or double-round-robin, and a clock such as 3d/move");
    if (grace_ && terms.is_slow())
      throw UsageError("in a slow game, the first move has the time of any other");
    std::ranges::replace(system_, '-', '_');
    create_tournament(
        how, {terms, printable(text_), protocol::from_word<protocol::System>(system_), round_,
              game_.is_public, !is_silent_, takes_bots_, is_over_the_board_,
              grace_ ? std::optional<protocol::Millis>(std::chrono::seconds(*grace_)) : std::nullopt,
              std::chrono::seconds(rest_), brightwell_, protocol::if_set(is_all_at_once_), options_});
  }

  void add_for_players() {
    add("play", "Enter, or accept an invitation, and be taken to your board in each round",
        [this](const Invocation& how) { follow_tournament(how, code(), /*plays=*/true, link().key); });
    add("watch", "Follow the rounds",
        [this](const Invocation& how) { follow_tournament(how, code(), /*plays=*/false); });
    add("show", "Print the standings and pairings",
        [this](const Invocation& how) { show_tournament(how, code(), round_); })
        .add_option("--round", round_, "Only that round's pairings")
        ->check(CLI::Range(1, INT_MAX, "POSITIVE"));
    add_request("withdraw", "Withdraw, or decline an invitation; the director can name someone else",
                [this](const News& news) {
                  return protocol::Withdraw{
                      {code()},
                      text_.empty() ? std::nullopt
                                    : std::optional(entrant_called(news, text_, /*may_be_short=*/false))};
                })
        .add_option("NAME", text_);
    CLI::App& exporting = add("export", "Print the standings as CSV, the rating file, or all games",
                              [this](const Invocation& how) {
                                if (format_ == "elo") return export_rating_file(how, code(), anyway_);
                                export_tournament(how, code(), format_ == "transcript" ? "txt" : format_);
                              });
    exporting.add_option("--to", format_, "csv (default) for the standings, elo for the federation")
        ->check(CLI::IsMember({"csv", "elo", "transcript", "ggf", "pgn", "sgf", "json"}));
    exporting.add_flag("--anyway", anyway_, "Print the rating file although something is missing");
  }

  void add_adding() {
    CLI::App& command = add("add", "Invite a member as @NAME, or list NAME for a real board",
                            [this](const Invocation& how) { add_entrants(how, code(), additions_); });
    command.add_option("NAME", additions_.names, "With a rating for the seeding: \"Ann Lee,1650\"");
    add_details(command, additions_.registration);
    CLI::Option* roster =
        command.add_option("--roster", additions_.roster_file, "A CSV file or a list of names");
    records::RosterChoices& choices = additions_.choices;
    add_encoding_flag(command, choices.encoding, roster);
    for (const auto& [flag, column, help] :
         {std::tuple{"--name-column", &choices.name,
                     "The number, letter or title of the column with the names"},
          {"--family-name-column", &choices.family_name,
           "The same, if family names have a column of their own"},
          {"--rating-column", &choices.rating, "The same for the ratings, or none"}})
      command.add_option(flag, *column, help)->type_name("COLUMN")->needs(roster);
    command
        .add_option_function<std::string>(
            "--header", [&choices](const std::string& given) { choices.has_header = given == "yes"; },
            "Whether the columns have titles (default: as it seems)")
        ->check(CLI::IsMember({"yes", "no"}))
        ->needs(roster);
    command.add_flag("--dry-run", additions_.is_dry_run, "Only show how the roster is read")->needs(roster);
    command.add_flag("--yes", additions_.is_agreed, "Add the roster without asking")->needs(roster);
  }

  void add_for_directors() {
    using protocol::DirectorAction;
    add_request("start", "Pair the first round",
                [this](const News& news) {
                  if (!round_) warn_of_repeats(news);
                  return protocol::DirectTournament{{code()}, DirectorAction::start, round_};
                })
        .add_option("--rounds", round_, "Of a Swiss, in place of those that it was made with")
        ->check(CLI::Range(1, protocol::most_swiss_rounds));
    for (const auto& [word, help, action] :
         {std::tuple{"pause", "Hold back the next round", DirectorAction::pause},
          {"resume", "Let it go on", DirectorAction::resume},
          {"open-entries", "Let latecomers enter by themselves", DirectorAction::open_entries},
          {"close-entries", "Let nobody else enter", DirectorAction::close_entries},
          {"finish", "End it now; open boards score nothing, but rated games are played out",
           DirectorAction::finish}}) {
      add_request(word, help, [this, chosen = action](const News& /*news*/) {
        return protocol::DirectTournament{{code()}, chosen};
      });
    }
    CLI::App& result =
        add_request("result", "Enter or correct a result, or adjudicate a game", [this](const News& news) {
          return protocol::SetResult{{code()},
                                     round_meant(news),
                                     board_,
                                     parse_score(text_),
                                     {},
                                     protocol::if_set(is_forfeit_),
                                     protocol::if_set(anyway_),
                                     link().key};
        });
    result.add_option("BOARD", board_, "Its number in the pairings")
        ->required()
        ->check(CLI::Range(1, INT_MAX, "POSITIVE"));
    result.add_option("SCORE", text_, "Black's discs and White's, such as 40-24; 0-0 if neither came")
        ->required();
    result.add_option("--round", round_, "An earlier round's")->check(CLI::Range(1, INT_MAX, "POSITIVE"));
    result.add_flag("--forfeit", is_forfeit_, "The loser did not come, so the game is not rated");
    result.add_flag("--anyway", anyway_,
                    "Although the board's moves end otherwise, or the finalists would differ");
    CLI::App& restart = add_request(
        "restart-board", "Start a board of this round afresh",
        [this](const News& news) { return protocol::RestartBoard{{code()}, round_meant(news), board_}; });
    restart.add_option("BOARD", board_, "Its number in the pairings")
        ->required()
        ->check(CLI::Range(1, INT_MAX, "POSITIVE"));
    restart.add_option("--round", round_, "If all rounds are played at once")
        ->check(CLI::Range(1, INT_MAX, "POSITIVE"));
  }

  std::optional<DirectingSubcommands> directing_;
  protocol::EventOptions options_;
  NewGameFlags game_;
  std::string text_;
  Additions additions_;
  std::string system_ = "swiss";
  std::string format_ = "csv";
  std::optional<int> round_;
  int board_ = 0;
  std::optional<int> grace_;
  int rest_ = 15;
  int brightwell_ = 6;
  bool lists_all_ = false;
  bool anyway_ = false;
  bool is_forfeit_ = false;
  bool takes_bots_ = false;
  bool is_silent_ = false;
  bool is_all_at_once_ = false;
  bool is_over_the_board_ = false;
};

}  // namespace othello::cli
