#include <exception>
#include <iostream>
#include <string>

#include <CLI/CLI.hpp>

#include "engine/rules/perft.hpp"

namespace {

using othello::Position;

int run(int argc, char** argv) {
  CLI::App app("Tools built on the Othello engine.", "othello-engine");
  app.set_version_flag("--version", "othello-engine " OTHELLO_VERSION);
  app.require_subcommand(1);

  int depth = 0;
  std::string position = Position::standard(othello::Color::white).text();
  CLI::App& perft =
      *app.add_subcommand("perft", "Count the lines of play of a given length; a pass is a ply");
  perft.add_option("DEPTH", depth, "Plies to look ahead")->required()->check(CLI::Range(0, 128));
  perft.add_option("--position", position, "64 squares of X, O or -, a space, then X or O to move");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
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
  try {
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "othello-engine: " << error.what() << '\n';
    return 1;
  }
}
