#include <clocale>
#include <iostream>

#include <CLI/CLI.hpp>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/commands/member_subcommands.hpp"
#include "clients/cli/commands/tournament_subcommands.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace {

using namespace othello;

constexpr int failed = 1;
constexpr int wrong_usage = 2;

int run(int argc, char** argv) {
  CLI::App app("Play Othello in a terminal.", "othello");
  app.set_version_flag("--version", "othello " OTHELLO_VERSION);
  app.fallthrough()->require_subcommand(1);

  std::string server = cli::Address{}.url();
  std::string name;
  std::string ca_file;
  bool as_json = false;
  app.add_option("--server", server, "host:port, or an http, https, ws or wss URL")
      ->envname("OTHELLO_SERVER")
      ->capture_default_str();
  app.add_option("--name", name, "Play under this name; each name is a player of its own")
      ->envname("OTHELLO_NAME");
  app.add_option("--ca-file", ca_file, "Also trust the certificates in this PEM file")
      ->envname("OTHELLO_CA_FILE");
  app.add_flag("--json", as_json, "Print the server's messages as JSON, one a line");

  cli::NewGameFlags new_flags;
  std::string game;
  std::string tournament;
  std::string transfer_code;
  bool finished = false;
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
  const CLI::App& lobby = *app.add_subcommand("lobby", "List the open and live public games");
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
      review.add_option("GAME", replayed.source, "A finished game's code or link, a file, or the moves")
          ->required());
  CLI::App& retry =
      *app.add_subcommand("retry", "Play the endgames that you lost again, against perfect defence");
  add_choice_flags(retry, replayed,
                   retry.add_option("GAME", replayed.source, "As for review (default: your latest games)"));
  retry
      .add_option("--color,--colour", new_flags.color, "Whose mistakes (default: yours, or else both sides')")
      ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
  cli::BotFlags bot_flags;
  CLI::App& bot =
      *app.add_subcommand("bot", "Seat an outside engine in a game, or keep it waiting in the lobby");
  bot.add_option("--tournament", tournament,
                 "Enter the tournament with this code or link, and play it through")
      ->excludes(bot.add_option("CODE", game, "The code or link of the game to join"));
  bot_flags.add_to(bot);
  new_flags.add_terms_to(bot);

  cli::Actions actions;
  cli::MemberSubcommands for_members(app, actions);  // NOLINT(misc-const-correctness): parsing fills it
  // NOLINTNEXTLINE(misc-const-correctness): as above
  cli::TournamentSubcommands for_tournaments(app, actions, tournament);
  app.footer("To play as a bot account, put its token in OTHELLO_TOKEN.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    if (argc > 1) return app.exit(error) == 0 ? 0 : wrong_usage;
    std::cerr << app.help();
    return wrong_usage;
  }

  const bool studies = review.parsed() || retry.parsed();
  if (studies && !cli::is_local(replayed.source)) game = replayed.source;
  const bool names_a_game = join.parsed() || watch.parsed() || !game.empty();
  const cli::Invite invite = names_a_game ? cli::Invite::parse(game) : cli::Invite{};
  const auto code = names_a_game ? std::optional(invite.code) : std::nullopt;
  const auto event = tournament.empty() ? cli::TournamentInvite{} : cli::TournamentInvite::parse(tournament);
  if (!tournament.empty()) bot_flags.orders.tournament = event.code;
  const auto linked = invite.server ? invite.server : event.server;
  const cli::Address address = linked ? *linked : cli::Address::parse(server);
  name = cli::checked_name(name);
  cli::Keyring keyring(cli::Keyring::default_folder(), address, name);
  // A link can lead to any server, which must not get the token.
  if (const char* token = std::getenv("OTHELLO_TOKEN");
      token != nullptr && (!linked || address == cli::Address::parse(server)))
    keyring.use(printable(trimmed(token)));
  const cli::Invocation how{{{address, ca_file}, name, keyring}, cli::Style::detect(), as_json, argv[0]};

  const std::map<const CLI::App*, std::function<void()>> playing{
      {&create, [&] { cli::new_game(how, new_flags.request()); }},
      {&join, [&] { cli::join_game(how, invite.code); }},
      {&watch, [&] { cli::watch_game(how, invite.code); }},
      {&resume, [&] { code ? cli::join_game(how, *code) : cli::resume_game(how); }},
      {&games, [&] { cli::list_games(how, finished, limit); }},
      {&lobby, [&] { cli::list_lobby(how); }},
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
    std::cerr << "othello: " << cli::Style::detect().safe(error.what()) << '\n';
    return dynamic_cast<const cli::UsageError*>(&error) != nullptr ? wrong_usage : failed;
  }
}
