#include <algorithm>
#include <clocale>
#include <memory>
#include <optional>
#include <utility>

#include <CLI/CLI.hpp>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/commands/club_subcommands.hpp"
#include "clients/cli/commands/library_subcommands.hpp"
#include "clients/cli/commands/member_subcommands.hpp"
#include "clients/cli/commands/slow_subcommands.hpp"
#include "clients/cli/commands/tournament_subcommands.hpp"
#include "clients/cli/connection/habits.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/command_line.hpp"
#include "engine/text/unicode.hpp"

namespace {

using namespace othello;

/// What the command line says of where to play, and as whom.
struct Whereabouts {
  std::string server;
  /// The server of a link, which goes before `server`.
  std::optional<cli::Address> linked;
  std::optional<std::string> name;
  std::string ca_file;
};

/// Fills in what was not said from the last time.
cli::Invocation invocation_for(const Whereabouts& given, std::string_view command, bool as_json,
                               const char* program) {
  const auto is_among = [command](std::initializer_list<std::string_view> commands) {
    return std::ranges::count(commands, command) > 0;
  };
  // A bot's token goes only to a server that was named, and a bot is nobody's habit.
  const char* token = std::getenv("OTHELLO_TOKEN");
  const bool is_bot = token != nullptr || command == "bot";
  const cli::Habits habits(is_bot ? std::filesystem::path() : cli::Keyring::default_folder());

  const bool looks_back = is_among({"games", "waiting", "move", "if", "resume", "review", "retry", "export"});
  const cli::Address chosen = given.server.empty() ? habits.server(looks_back).value_or(cli::Address{})
                                                   : cli::Address::parse(given.server);
  const cli::Address address = given.linked.value_or(chosen);
  const bool logs_in = is_among({"register", "login"});
  std::string name = given.name.value_or(habits.name_at(address));
  // A guest's games go with them, but a member's name is not for another to take over.
  if (logs_in && !given.name &&
      cli::Keyring(cli::Keyring::default_folder(), address, name).current().is_member)
    name.clear();
  cli::Keyring keyring(cli::Keyring::default_folder(), address, name);
  if (token != nullptr && address == chosen) keyring.use(printable(trimmed(token)));
  if (token != nullptr && address != chosen && command == "bot")
    throw cli::UsageError(
        "OTHELLO_TOKEN is not sent to a link's server. If it is for that one, add --server " + address.url());
  if (logs_in && given.server.empty() && address != cli::Address{})
    cli::warn("this is for " + address.url() + ", as last time");

  const bool is_chosen = !given.server.empty() && address == chosen;
  // Only once, or an old terminal that reconnects would change what a newer one has chosen.
  const auto note_server = [=, is_noted = std::make_shared<bool>()] {
    if (!std::exchange(*is_noted, true)) habits.note_server(address, /*is_linked=*/!is_chosen);
  };
  const auto note_name = [=] { habits.note_name(address, name); };
  return {{{address, given.ca_file, note_server}, name, keyring, note_name},
          cli::Style::detect(),
          as_json,
          program,
          !given.name && !name.empty()};
}

int run(int argc, char** argv) {
  CLI::App app("Play Othello in a terminal.", "othello");
  app.set_version_flag("--version", "othello " OTHELLO_VERSION);
  app.fallthrough()->require_subcommand(1);

  Whereabouts given;
  bool as_json = false;
  app.add_option("--server", given.server,
                 "host:port, or an http, https, ws or wss URL (default: the last one, or 127.0.0.1:8080)")
      ->envname("OTHELLO_SERVER");
  std::string name;
  const CLI::Option* name_option =
      app.add_option("--name", name,
                     "Play under this name, which is a player of its own (default: the last one)")
          ->envname("OTHELLO_NAME");
  app.add_option("--ca-file", given.ca_file, "Also trust the certificates in this PEM file")
      ->envname("OTHELLO_CA_FILE");
  app.add_flag("--json", as_json, "Print the server's messages as JSON, one a line");

  cli::NewGameFlags new_flags;
  std::string game;
  std::string tournament;
  std::string transfer_code;
  bool finished = false;
  bool all = false;
  int limit = 20;
  CLI::App& create = *app.add_subcommand("new", "Start a game, and print its code and link");
  new_flags.add_to(create);
  CLI::App& join = *app.add_subcommand("join", "Take the free seat of a game, or go back to your own");
  join.add_option("CODE", game, "The game's code or link")->required();
  CLI::App& watch = *app.add_subcommand("watch", "Follow a game");
  watch.add_option("CODE", game, "The game's code or link")->required();
  CLI::App& resume = *app.add_subcommand("resume", "Go back to your latest unfinished game");
  resume.add_option("CODE", game, "Another game's code or link");
  CLI::App& games = *app.add_subcommand("games", "List your unfinished games");
  games.add_flag("--finished", finished, "List the finished ones instead");
  games.add_option("--limit", limit, "How many at most")
      ->check(CLI::Range(1, 100'000))
      ->capture_default_str();
  CLI::App& lobby = *app.add_subcommand("lobby", "List the open and live public games");
  lobby.add_flag("--all", all, "Every public game under way, not only the newest");
  CLI::App& transfer =
      *app.add_subcommand("transfer", "Get a code to continue on another device, or use one");
  transfer.add_option("CODE", transfer_code, "A code from the other device");
  cli::ExportFlags export_flags;
  CLI::App& exporting = *app.add_subcommand("export", "Print a game as a record, or all your finished games");
  exporting.add_option("CODE", game, "One game's code or link");
  export_flags.add_to(exporting);
  cli::GameChoice replayed;
  CLI::App& replay = *app.add_subcommand("replay", "Step through a game that was played elsewhere");
  add_choice_flags(
      replay, replayed,
      replay.add_option("FILE", replayed.source, "A file of games in any format, or the moves themselves")
          ->required());
  CLI::App& review = *app.add_subcommand("review", "See where a game was won and lost, and try other moves");
  add_choice_flags(
      review, replayed,
      review.add_option("GAME", replayed.source,
                        "A finished game's code or link, a file, or the moves (default: your last game)"));
  CLI::App& retry =
      *app.add_subcommand("retry", "Play the endgames that you lost again, against perfect defence");
  add_choice_flags(retry, replayed,
                   retry.add_option("GAME", replayed.source, "As for review (default: your latest games)"));
  retry
      .add_option("--color,--colour", new_flags.color, "Whose mistakes (default: yours, or else both sides')")
      ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
  cli::BotFlags bot_flags;
  CLI::App& bot =
      *app.add_subcommand("bot", "Seat your own program in a game, in the lobby, or against the computer");
  bot.add_option("--tournament", tournament,
                 "Enter the tournament with this code or link, and play it through")
      ->excludes(bot.add_option("CODE", game, "The code or link of the game to join"));
  bot_flags.add_to(bot);
  new_flags.add_terms_to(bot);

  cli::Actions actions;
  // NOLINTNEXTLINE(misc-const-correctness): parsing fills it
  cli::SlowSubcommands for_slow_games(app, actions, game);
  // NOLINTNEXTLINE(misc-const-correctness): as above
  cli::LibrarySubcommands for_the_library(app, actions);
  // NOLINTNEXTLINE(misc-const-correctness): as above
  cli::MemberSubcommands for_members(app, actions);
  // NOLINTNEXTLINE(misc-const-correctness): as above
  cli::TournamentSubcommands for_tournaments(app, actions, tournament);
  // NOLINTNEXTLINE(misc-const-correctness): as above
  cli::ClubSubcommands for_clubs(app, actions);
  bot.footer("To play as a bot account, put its token in OTHELLO_TOKEN.");

  // Only now, or each subcommand would inherit it.
  app.footer(
      "In a game, type help. Your players, and the last server and name, are kept in $XDG_STATE_HOME/othello "
      "or ~/.local/state/othello.");
  if (const auto status = parse_command_line(app, argc, argv)) return *status;

  const bool studies = review.parsed() || retry.parsed();
  if (studies && !cli::is_local(replayed.source)) game = replayed.source;
  const bool names_a_game = join.parsed() || watch.parsed() || !game.empty();
  const cli::Invite invite = names_a_game ? cli::Invite::parse(game) : cli::Invite{};
  const auto code = names_a_game ? std::optional(invite.code) : std::nullopt;
  const auto event = tournament.empty() ? cli::TournamentInvite{} : cli::TournamentInvite::parse(tournament);
  if (!tournament.empty()) bot_flags.orders.tournament = event.code;
  given.linked = invite.server ? invite.server : event.server;
  if (!given.linked) given.linked = for_clubs.server();
  if (!given.linked) given.linked = for_members.server();
  if (!given.linked) given.linked = for_tournaments.server();
  if (!name_option->empty()) given.name = cli::checked_name(name);
  const std::string command = app.get_subcommands().front()->get_name();
  const cli::Invocation how = invocation_for(given, command, as_json, argv[0]);

  const std::map<const CLI::App*, std::function<void()>> playing{
      {&create, [&] { cli::new_game(how, new_flags.request()); }},
      {&join, [&] { cli::join_game(how, invite.code); }},
      {&watch, [&] { cli::watch_game(how, invite.code); }},
      {&resume,
       [&] {
         cli::join_game(how, code ? *code : cli::latest_game(how, /*finished=*/false), /*resumes=*/true);
       }},
      {&games, [&] { cli::list_games(how, finished, limit); }},
      {&lobby, [&] { cli::list_lobby(how, all); }},
      {&transfer, [&] { cli::transfer(how, transfer_code); }},
      {&exporting, [&] { cli::export_games(how, code, export_flags.style(as_json)); }},
      {&replay, [&] { cli::replay(how, replayed); }},
      {&review, [&] { cli::review(how, replayed); }},
      {&retry, [&] { cli::retry(how, replayed, protocol::from_word<Color>(new_flags.color)); }},
      {&bot, [&] { cli::run_bot(how, bot_flags.for_games(code, new_flags.request())); }},
  };
  const CLI::App* chosen = &app;
  while (!chosen->get_subcommands().empty()) chosen = chosen->get_subcommands().front();
  if (playing.contains(chosen)) {
    playing.at(chosen)();
  } else {
    actions.at(chosen)(how);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::ignore = std::setlocale(LC_CTYPE, "");
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    cli::warn(error.what());
    return dynamic_cast<const cli::UsageError*>(&error) != nullptr ? exit_wrong_usage : exit_failed;
  }
}
