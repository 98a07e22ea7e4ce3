#include <climits>
#include <exception>
#include <iostream>
#include <memory>
#include <string>

#include <CLI/CLI.hpp>
#include <unistd.h>

#include "engine/bridge/services.hpp"
#include "engine/records/file.hpp"
#include "engine/search/levels.hpp"
#include "engine/text/command_line.hpp"
#include "engine/tool/commands.hpp"

namespace {

using namespace othello;
using search::Millis;

/// Runs after parsing, and returns whether all went well.
using Action = std::function<bool()>;

/// A flag that need not be given.
template <class Number, class Target>
CLI::Option* add_limit(CLI::App& command, const char* name, Target& target, Number most, const char* help) {
  return command.add_option_function<Number>(
                    name, [&target](Number given) { target.emplace(given); }, help)
      ->check(CLI::Range(Number{1}, most));
}

void add_files(CLI::App& command, tool::Files& files) {
  command
      .add_option("FILE", files.paths,
                  "Transcripts, CSV, GGF, PGN, SGF, WTHOR, OBF or JSON; - is standard input")
      ->required();
  command
      .add_option("--encoding", files.encoding,
                  "Of the files, such as shift_jis (default: UTF-8, or as they state)")
      ->type_name("NAME")
      ->check(records::check_encoding);
}

void add_threads(CLI::App& command, int& threads) {
  command
      .add_option("--threads", threads,
                  "Search on this many at once; only one gives the same result every time")
      ->check(CLI::Range(1, 256))
      ->capture_default_str();
}

constexpr int longest_ms = 86'400'000;

Action perft(CLI::App& command) {
  struct Flags {
    int depth = 0;
    std::string position = Position::standard(Color::white).text();
  };
  const auto flags = std::make_shared<Flags>();
  command.add_option("DEPTH", flags->depth, "Plies to look ahead")->required()->check(CLI::Range(0, 128));
  command.add_option("--position", flags->position, "64 squares of X, O or -, a space, then X or O to move");
  return [flags] {
    const Position start = records::position_given(flags->position);
    std::cout << search::perft(start, flags->depth) << " leaves at depth " << flags->depth << '\n';
    return true;
  };
}

Action convert(CLI::App& command) {
  struct Flags {
    tool::Files files;
    std::string format = "transcript";
    bool is_standard = false;
  };
  const auto flags = std::make_shared<Flags>();
  add_files(command, flags->files);
  command.add_option("--to", flags->format, "The format; transcript by default")
      ->type_name("{transcript,ggf,pgn,sgf,json}")
      ->check([](const std::string& name) {
        return records::format_called(name) ? "" : "use transcript, ggf, pgn, sgf or json";
      });
  command.add_flag("--standard", flags->is_standard,
                   "Turn White-first games into the Black-first ones that most programs expect");
  return [flags] {
    const auto format = records::format_called(flags->format).value_or(records::Format::transcript);
    return tool::convert(flags->files, {format, flags->is_standard});
  };
}

Action solve(CLI::App& command) {
  struct Flags {
    tool::Files files;
    search::Limits limits;
    std::optional<int> depth;
    search::Searcher::Options options{.table_bits = 21};
    bool is_portable = false;
  };
  const auto flags = std::make_shared<Flags>();
  add_files(command, flags->files);
  add_limit(command, "--depth", flags->depth, Square::count, "Look only this many moves ahead");
  add_limit(command, "--move-ms", flags->limits.time, longest_ms, "Spend at most this long on a position");
  add_limit(command, "--nodes", flags->limits.nodes, std::uint64_t{1} << 50,
            "Stop after about this many nodes");
  command
      .add_option("--hash-bits", flags->options.table_bits,
                  "The hash table takes 24 bytes times 2 to this power")
      ->check(CLI::Range(10, 28))
      ->capture_default_str();
  add_threads(command, flags->options.threads);
  command.add_flag("--portable", flags->is_portable, "Do without AVX2 and AVX-512");
  return [flags] {
    if (flags->depth) flags->limits.effort.depth = *flags->depth;
    if (flags->is_portable) flags->options.instructions = search::Instructions::portable;
    return tool::solve(flags->files, flags->limits, flags->options);
  };
}

Action review(CLI::App& command) {
  struct Flags {
    tool::Files files;
    bool as_json = false;
    int threads = 1;
  };
  const auto flags = std::make_shared<Flags>();
  add_files(command, flags->files);
  command.add_flag("--json", flags->as_json, "Print one object a game");
  add_threads(command, flags->threads);
  return [flags] { return tool::review(flags->files, flags->as_json, flags->threads); };
}

/// The flags that `match` and `rate` share.
void add_series(CLI::App& command, auto& series, const char* move_time_help) {
  command.add_option("--games", series.games, "Two for each opening, with colours swapped")
      ->check(CLI::Range(2, 1'000'000))
      ->capture_default_str();
  command.add_option("--seed", series.seed, "For the openings and the players' luck")->capture_default_str();
  add_limit(command, "--move-ms", series.thinking.move_time, longest_ms, move_time_help);
  add_limit(command, "--depth", series.thinking.depth, Square::count,
            "Of NBoard engines, and of engine in place of a time");
}

void require_pairs(int games) {
  if (games % 2 != 0) throw std::invalid_argument("--games must be even: each opening is played twice");
}

Action match(CLI::App& command) {
  const auto flags = std::make_shared<tool::Match>();
  command.add_option("PLAYER", flags->first, std::string(tool::player_forms))->required();
  command.add_option("OPPONENT", flags->second, "Another")->required();
  add_series(command, *flags, "Of engine (100)");
  return [flags] {
    require_pairs(flags->games);
    tool::play_match(*flags);
    return true;
  };
}

Action rate(CLI::App& command) {
  const auto flags = std::make_shared<tool::Rate>();
  command.add_option("PLAYER", flags->player, std::string(tool::player_forms))->required();
  add_series(command, *flags,
             "A program that takes longer for a move loses (10000); engine thinks this long (100)");
  command
      .add_option("--save", flags->file,
                  "A new file for the games (default: rate-1.pgn, or the next free number)")
      ->type_name("FILE");
  command.add_flag("--log", flags->shows_log, "Show all that the program writes to standard error");
  command.add_flag("--json", flags->as_json, "Print the report as one object");
  return [flags] {
    require_pairs(flags->games);
    tool::rate(*flags);
    return true;
  };
}

Action train(CLI::App& command) {
  const auto flags = std::make_shared<std::pair<search::Training, std::string>>();
  command.add_option("FILE", flags->second, "Where to write the weights")->required();
  command.add_option("--games", flags->first.games, "Of self-play")
      ->check(CLI::Range(1, INT_MAX, "POSITIVE"))
      ->capture_default_str();
  command.add_option("--seed", flags->first.seed, "The same seed gives the same weights")
      ->capture_default_str();
  return [flags] {
    tool::train(flags->first, flags->second);
    return true;
  };
}

Action probcut(CLI::App& command) {
  const auto flags = std::make_shared<search::Fitting>();
  command.add_option("--games", flags->games, "Of self-play, from which positions are taken")
      ->check(CLI::Range(1, INT_MAX, "POSITIVE"))
      ->capture_default_str();
  command.add_option("--seed", flags->seed, "The same seed gives the same fit")->capture_default_str();
  return [flags] {
    tool::print_probcut(*flags);
    return true;
  };
}

Action openings(CLI::App& command) {
  const auto flags = std::make_shared<std::pair<int, std::uint64_t>>(2000, 1);
  command.add_option("--count", flags->first, "How many")
      ->check(CLI::Range(1, INT_MAX, "POSITIVE"))
      ->capture_default_str();
  command.add_option("--seed", flags->second, "The same seed gives the same list")->capture_default_str();
  return [flags] {
    tool::print_openings(flags->first, flags->second);
    return true;
  };
}

template <auto Serve>
Action service(CLI::App& command) {
  const auto flags = std::make_shared<bridge::Service>(bridge::Service{OTHELLO_VERSION});
  add_limit(command, "--move-ms", flags->move_time, longest_ms, "Think at most this long about a move");
  add_threads(command, flags->threads);
  if (Serve == bridge::serve_gtp)
    add_limit(command, "--level", flags->level, search::top_level, "Play as the computer does at this level");
  return [flags] {
    bridge::Lines input(STDIN_FILENO);
    Serve(*flags, input, std::cout);
    return true;
  };
}

int run(int argc, char** argv) {
  CLI::App app("Tools built on the Othello engine.", "othello-engine");
  app.set_version_flag("--version", "othello-engine " OTHELLO_VERSION);
  app.require_subcommand(1);

  std::map<CLI::App*, Action> actions;
  const auto add = [&](const char* name, Action (*declare)(CLI::App&), const char* help) {
    CLI::App* command = app.add_subcommand(name, help);
    actions[command] = declare(*command);
  };
  add("review", review, "Show the best move and the discs lost at each turn of a game");
  add("solve", solve, "Find the best move and the final margin of positions");
  add("convert", convert, "Write the games of any file in another format");
  add("gtp", service<bridge::serve_gtp>, "Be an engine for a program that speaks GTP");
  add("nboard", service<bridge::serve_nboard>, "Be an engine for a program that speaks the NBoard protocol");
  add("match", match, "Play two engines or levels against each other, and give the first one's score");
  add("rate", rate, "Play a program against the levels, and give its rating and where it lost discs");
  add("train", train, "Learn the evaluation's weights by self-play");
  add("probcut", probcut, "Fit the margins by which the search prunes to the evaluation");
  add("openings", openings, "Generate balanced openings of eight moves");
  add("perft", perft, "Count the lines of play of a given length; a pass is a ply");

  if (const auto status = parse_command_line(app, argc, argv)) return *status;
  return actions.at(app.get_subcommands().front())() ? 0 : exit_failed;
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "othello-engine: " << error.what() << '\n';
    return dynamic_cast<const std::invalid_argument*>(&error) != nullptr ? exit_wrong_usage : exit_failed;
  }
}
