#include <clocale>
#include <iostream>

#include <CLI/CLI.hpp>

#include "clients/cli/actions.hpp"
#include "engine/search/levels.hpp"
#include "protocol/text.hpp"

namespace {

using namespace othello;

constexpr int failed = 1;
constexpr int wrong_usage = 2;

void add_choice_flags(CLI::App& command, cli::GameChoice& choice, CLI::Option* source) {
  command.add_option("--game", choice.game, "Which of the file's games, from 1")
      ->check(CLI::PositiveNumber)
      ->needs(source);
  command.add_option("--ply", choice.ply, "The position after this many moves")
      ->check(CLI::NonNegativeNumber)
      ->needs(source);
}

struct ExportFlags {
  std::string format;
  bool is_standard = false;

  void add_to(CLI::App& command) {
    command.add_option("--to", format, "transcript (default), ggf, pgn, sgf or json")
        ->check([](const std::string& name) {
          return records::format_called(name) ? "" : "use transcript, ggf, pgn, sgf or json";
        });
    command.add_flag("--standard", is_standard,
                     "Write White-first games as the Black-first ones that most programs expect");
  }

  records::Style style(bool as_json) const {
    return {records::format_called(format).value_or(as_json ? records::Format::json
                                                            : records::Format::transcript),
            is_standard};
  }
};

struct NewGameFlags {
  std::string color = "random";
  std::string first;
  std::string clock;
  std::string position;
  cli::GameChoice from;
  bool is_public = false;
  bool is_balanced = false;
  std::optional<int> computer;

  /// Those that a bot's games have too.
  CLI::Option* add_terms_to(CLI::App& command) {
    command.add_option("--color,--colour", color, "Your colour (default: random)")
        ->transform(CLI::IsMember({"white", "black", "random"}, CLI::ignore_case));
    auto* first_option =
        command.add_option("--first", first, "Who moves first (default: as the server says, usually white)")
            ->transform(CLI::IsMember({"white", "black"}, CLI::ignore_case));
    command.add_option("--clock", clock, "Minutes each, plus seconds a move, such as 5+3 (default: untimed)");
    command.add_flag("--balanced", is_balanced, "Begin with eight random moves that leave the game even");
    return first_option;
  }

  void add_to(CLI::App& command) {
    command.add_option("--computer", computer, "Play the computer, from level 1 (beginner) to 8")
        ->check(CLI::Range(1, search::top_level));
    auto* first_option = add_terms_to(command);
    auto* position_option =
        command
            .add_option("--position", position,
                        "Start from 64 squares of X, O or -, a space, then X or O to move")
            ->excludes(first_option);
    add_choice_flags(
        command, from,
        command
            .add_option("--from", from.source, "Start where a game in this file, or these moves, left off")
            ->excludes(first_option, position_option));
    command.add_flag("--public", is_public, "List the game in the lobby");
  }

  protocol::Create request() const {
    protocol::Create create{.color = protocol::from_word<protocol::ColorChoice>(color),
                            .first = protocol::from_word<Color>(first),
                            .position = Position::parse(position),
                            .is_public = is_public,
                            .computer = computer};
    if (is_balanced) create.balanced = true;
    if (is_balanced && (!position.empty() || !from.source.empty()))
      throw cli::UsageError(
          "--balanced begins from the usual start, so it does not go with --position or --from");
    if (!from.source.empty()) create.position = cli::position_in(from);
    if (!clock.empty()) create.clock = cli::parse_clock(clock);
    if (!position.empty() && !create.position) {
      throw cli::UsageError("--position takes 64 squares of X, O or -, a space, then X or O to move");
    }
    return create;
  }
};

struct BotFlags {
  cli::BotOrders orders;
  std::string protocol;
  int timeout = static_cast<int>(orders.engine.timeout.count());

  void add_to(CLI::App& command) {
    command.add_option("--engine", orders.engine.command, "The command that starts the engine")->required();
    command.add_option("--protocol", protocol, "What the engine speaks")
        ->required()
        ->transform(CLI::IsMember({"gtp", "nboard"}, CLI::ignore_case));
    command.add_option("--depth", orders.engine.depth, "For an NBoard engine")
        ->check(CLI::Range(1, 60))
        ->capture_default_str();
    command.add_option("--timeout", timeout, "Seconds after which a silent engine counts as hung")
        ->check(CLI::Range(1, 86'400))
        ->capture_default_str();
    command
        .add_option("--games", orders.games, "Stop after this many (default: one with a code, else never)")
        ->check(CLI::PositiveNumber);
  }

  cli::BotOrders for_games(std::optional<protocol::GameCode> game, const protocol::Create& seat) {
    orders.engine.protocol = protocol == "gtp" ? bridge::Protocol::gtp : bridge::Protocol::nboard;
    orders.engine.timeout = std::chrono::seconds(timeout);
    orders.game = game;
    orders.seat = seat;
    return orders;
  }
};

std::string checked_name(const std::string& name) try {
  return name.empty() ? name : protocol::clean_name(name);
} catch (const protocol::Refusal& refusal) {
  throw cli::UsageError(refusal.message);
}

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

  NewGameFlags new_flags;
  std::string game;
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
  ExportFlags export_flags;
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
  BotFlags bot_flags;
  CLI::App& bot =
      *app.add_subcommand("bot", "Seat an outside engine in a game, or keep it waiting in the lobby");
  bot.add_option("CODE", game, "The code or link of the game to join");
  bot_flags.add_to(bot);
  new_flags.add_terms_to(bot);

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
  const cli::Address address = invite.server ? *invite.server : cli::Address::parse(server);
  name = checked_name(name);
  const cli::Invocation how{
      {{address, ca_file}, name, cli::Keyring(cli::Keyring::default_folder(), address, name)},
      cli::Style::detect(),
      as_json,
      argv[0]};

  const std::map<const CLI::App*, std::function<void()>> actions{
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
  actions.at(app.get_subcommands().front())();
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
