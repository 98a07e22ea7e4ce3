#include <exception>
#include <iostream>
#include <string>

#include <CLI/CLI.hpp>

#include "engine/rules/perft.hpp"
#include "engine/tool/convert.hpp"

namespace {

using namespace othello;

int run(int argc, char** argv) {
  CLI::App app("Tools built on the Othello engine.", "othello-engine");
  app.set_version_flag("--version", "othello-engine " OTHELLO_VERSION);
  app.require_subcommand(1);

  int depth = 0;
  std::string position = Position::standard(Color::white).text();
  CLI::App& perft =
      *app.add_subcommand("perft", "Count the lines of play of a given length; a pass is a ply");
  perft.add_option("DEPTH", depth, "Plies to look ahead")->required()->check(CLI::Range(0, 128));
  perft.add_option("--position", position, "64 squares of X, O or -, a space, then X or O to move");

  std::vector<std::string> files;
  std::string format = "transcript";
  records::Style style;
  CLI::App& convert = *app.add_subcommand("convert", "Write the games of any file in another format");
  convert
      .add_option("FILE", files, "Transcripts, CSV, GGF, PGN, SGF, WTHOR, OBF or JSON; - is standard input")
      ->required();
  convert.add_option("--to", format, "transcript (default), ggf, pgn, sgf or json")
      ->check([](const std::string& name) {
        return records::format_called(name) ? "" : "use transcript, ggf, pgn, sgf or json";
      });
  convert.add_flag("--standard", style.is_standard,
                   "Turn White-first games into the Black-first ones that most programs expect");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  if (convert.parsed()) {
    style.format = records::format_called(format).value_or(style.format);
    return tool::convert(files, style) ? 0 : 1;
  }
  const auto start = Position::parse(position);
  if (!start) {
    std::cerr << "othello-engine: --position must be 64 squares of X, O or -, a space, then X or O\n";
    return 2;
  }
  std::cout << othello::perft(*start, depth) << " leaves at depth " << depth << '\n';
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "othello-engine: " << error.what() << '\n';
    return 1;
  }
}
