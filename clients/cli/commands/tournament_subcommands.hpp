#pragma once

#include <chrono>
#include <climits>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "clients/cli/commands/arenas.hpp"
#include "clients/cli/commands/clubs.hpp"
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

  /// That of a club's link that was given.
  std::optional<Address> server() const {
    return is_club_link(hosting_.club) ? ClubInvite::parse(hosting_.club).server : std::nullopt;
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
        ->type_name("{swiss,round-robin,double-round-robin,arena}")
        ->check(CLI::IsMember({"swiss", "round-robin", "double-round-robin", "arena"}).description(""));
    command.add_option("--rounds", round_, "Of a Swiss (default: 5)")
        ->check(CLI::Range(1, protocol::most_swiss_rounds));
    command.add_option("--minutes", minutes_, "How long an arena lasts (default: 60)")
        ->check(CLI::Range(1, 1440));
    add_field(command, "--games-per-pairing", request_.games_per_pairing,
              "2 plays one opening with both colours, and adds up the discs")
        ->check(CLI::IsMember({1, 2}));
    game_.add_shared_terms_to(command, "10+0; 3+2 in an arena");
    add_hosting(command);
    command.add_flag("--public", game_.is_public, "List it for anyone to enter, rather than by link only");
    command.add_flag("--bots", takes_bots_, "Let bot accounts enter");
    command.add_flag("--no-chat", is_silent_, "Switch chat off in its games");
    command.add_flag("--over-the-board", is_over_the_board_, "Play on real boards: you enter the results");
    command.add_flag("--all-at-once", is_all_at_once_,
                     "Start all games of a round robin with a slow clock together");
    command
        .add_option("--first-move-seconds", grace_,
                    "Seconds for a first move before it is forfeited (default: 180; 30 in an arena)")
        ->check(CLI::Range(1, 3600));
    command
        .add_option("--break-seconds", rest_,
                    "Seconds between rounds (default: 15), or after each game of an arena (default: 0)")
        ->check(CLI::Range(0, 3600));
    add_field(command, "--brightwell", request_.brightwell, "C of the tie-break (default: 6)")
        ->check(CLI::Range(0, 100));
    add_event_options(command, request_.options);
  }

  void add_hosting(CLI::App& command) {
    CLI::Option* start =
        command
            .add_option(
                "--starts", hosting_.start,
                "Start by itself at 19:00 or \"2027-03-25 19:00\", in its club's time zone or else yours")
            ->type_name("TIME");
    CLI::Option* club =
        command.add_option("--club", hosting_.club, "The name or code of the club that holds it");
    command
        .add_flag_callback(
            "--club-only", [this] { request_.club_only = true; }, "Only the club's members can enter")
        ->needs(club);
    command.add_flag_callback(
               "--weekly", [this] { request_.weekly = true; }, "Repeat it every week")
        ->needs(club, start);
    command.add_option("--season", hosting_.season, "The name or number of the season for which it counts")
        ->needs(club);
  }

  void create(const Invocation& how) {
    const bool is_arena = system_ == "arena";
    const std::string usual_clock = is_arena ? "3+2" : "10+0";
    const protocol::WantedTerms terms =
        game_.terms(is_over_the_board_ ? "" : usual_clock, !is_over_the_board_);
    if (minutes_ && !is_arena) throw UsageError("--minutes goes with --system arena");
    if (request_.club_only && game_.is_public)
      throw UsageError("--club-only lists it on the club's page, so it does not go with --public");
    if (is_all_at_once_ && (system_ == "swiss" || is_over_the_board_ || !terms.is_slow()))
      throw UsageError(
          "--all-at-once needs --system round-robin or double-round-robin, and a clock such as 3d/move");
    if (grace_ && terms.is_slow())
      throw UsageError("in a slow game, the first move has the time of any other");
    std::ranges::replace(system_, '-', '_');
    static_cast<protocol::WantedTerms&>(request_) = terms;
    request_.name = printable(text_);
    request_.system = protocol::from_word<protocol::System>(system_);
    request_.rounds = round_;
    request_.is_public = game_.is_public;
    request_.chat = !is_silent_;
    request_.bots = takes_bots_;
    request_.over_the_board = is_over_the_board_;
    request_.all_at_once = protocol::if_set(is_all_at_once_);
    if (grace_) request_.grace = std::chrono::seconds(*grace_);
    if (rest_) request_.rest = std::chrono::seconds(*rest_);
    if (is_arena) request_.duration = std::chrono::minutes(minutes_.value_or(60));
    create_tournament(how, request_, hosting_);
  }

  void add_for_players() {
    add("play", "Enter, or accept an invitation, and be taken to your board in each round",
        [this](const Invocation& how) { follow_tournament(how, code(), /*plays=*/true, link().key); });
    add("watch", "Follow the rounds",
        [this](const Invocation& how) { follow_tournament(how, code(), /*plays=*/false); });
    CLI::App& show = add("show", "Print the standings and pairings", [this](const Invocation& how) {
      if (!text_.empty()) return show_scorecard(how, code(), text_);
      show_tournament(how, code(), round_);
    });
    show.add_option("--player", text_, "Only that player's games in an arena")->type_name("NAME");
    show.add_option("--round", round_, "Only that round's pairings")
        ->check(CLI::Range(1, INT_MAX, "POSITIVE"));
    add_request("withdraw",
                "Withdraw, pause in an arena, or decline an invitation; the director can name someone else",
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
        ->transform(CLI::IsMember({"csv", "elo", "transcript", "txt", "ggf", "pgn", "sgf", "json"},
                                  CLI::ignore_case));
    exporting.add_flag("--anyway", anyway_, "Print the rating file although something is missing");
  }

  void add_adding() {
    CLI::App& command = add("add", "Invite a member as @NAME, or list NAME for a real board",
                            [this](const Invocation& how) { add_entrants(how, code(), additions_); });
    command.add_option("NAME", additions_.names, "With a rating for the seeding: \"Ann Lee,1650\"");
    add_details(command, additions_.registration);
    command.add_flag("--whole-club", additions_.is_whole_club, "Enter all members of the club that holds it");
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
    add_request("start", "Pair the first round, or open the arena",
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
  protocol::CreateTournament request_;
  Hosting hosting_;
  NewGameFlags game_;
  std::string text_;
  Additions additions_;
  std::string system_ = "swiss";
  std::string format_ = "csv";
  std::optional<int> round_;
  int board_ = 0;
  std::optional<int> grace_;
  std::optional<int> rest_;
  std::optional<int> minutes_;
  bool lists_all_ = false;
  bool anyway_ = false;
  bool is_forfeit_ = false;
  bool takes_bots_ = false;
  bool is_silent_ = false;
  bool is_all_at_once_ = false;
  bool is_over_the_board_ = false;
};

}  // namespace othello::cli
