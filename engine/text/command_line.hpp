#pragma once

#include <iostream>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <CLI/CLI.hpp>

#include "engine/text/unicode.hpp"
#include "engine/text/usage.hpp"

/// How all the programs read their command lines. For their main.cpp alone: CLI11 is slow to compile.
namespace othello {

inline constexpr int exit_failed = 1;
inline constexpr int exit_wrong_usage = 2;

/// Shortens the parser's names of values: "INT:INT in [1 - 8]" to "1-8", and "TEXT:{a,b}" to "{a,b}".
inline void name_values_plainly(CLI::App& app) {
  for (CLI::Option* option : app.get_options()) {
    std::string type = option->get_type_name();
    const auto colon = type.find(':');
    const std::string base = type.substr(0, colon);
    if (colon == std::string::npos || !(base.empty() || base.ends_with("INT") || base == "TEXT")) continue;
    type.erase(0, colon + 1);
    if (const auto open = type.find('['); open != std::string::npos) {
      type.erase(0, open);
      std::erase_if(type, [](char letter) { return letter == ' ' || letter == '[' || letter == ']'; });
    }
    option->type_name(type == "POSITIVE" || type == "NONNEGATIVE" ? "N" : type)
        ->get_validator(0)
        ->description("");
  }
  for (CLI::App* command : app.get_subcommands({})) name_values_plainly(*command);
}

inline Usage usage_of(const CLI::App& app) {
  Usage usage{app.get_name(), app.get_description(), app.get_footer()};
  for (const CLI::Option* option : app.get_options()) {
    Usage::Flag flag{.help = option->get_description(), .is_required = option->get_required()};
    for (const std::string& name : option->get_snames()) flag.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) flag.names.push_back("--" + name);
    if (flag.names.empty()) flag.names = {option->get_name()};
    const std::string type = option->get_type_name();
    if (option->get_expected_min() > 0) flag.value = type;
    if (const auto open = type.find('{'); open != std::string::npos)
      flag.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
    usage.flags.push_back(flag);
  }
  for (const CLI::App* command : app.get_subcommands({})) usage.commands.push_back(usage_of(*command));
  return usage;
}

/// Names the first word that is no command or flag, and what was likely meant. Returns false if there is
/// none.
inline bool report_stray_word(const CLI::App& app) {
  const std::vector<std::string> stray = app.remaining(/*recurse=*/true);
  if (stray.empty()) return false;
  std::vector<std::string> path{app.get_name()};
  for (const CLI::App* at = &app; !at->get_subcommands().empty(); path.push_back(at->get_name()))
    at = at->get_subcommands().front();
  const auto meant = likely_meant(usage_of(app), path, stray.front());
  std::cerr << app.get_name() << ": " << quote(stray.front()) << " was not expected; "
            << (meant ? "did you mean " + *meant + "?" : "see " + CLI::detail::join(path, " ") + " --help")
            << '\n';
  return true;
}

/// Returns the exit status if that is all: after help, a manual page or completions, and on wrong usage.
inline std::optional<int> parse_command_line(CLI::App& app, int argc, char** argv) {
  const CLI::Option* generate =
      app.add_option("--generate", "Print the manual page, or a shell's completions")
          ->check(CLI::IsMember({"man", "bash", "zsh", "fish"}))
          ->each([&app](const std::string& kind) {
            std::cout << generated(usage_of(app), kind);
            throw CLI::Success();
          });
  name_values_plainly(app);
  try {
    if (argc == 1 ? app.get_require_subcommand_min() > 0 : argv[1] == std::string_view("help"))
      throw CLI::CallForHelp();
    app.parse(argc, argv);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0 && generate->empty() && report_stray_word(app)) return exit_wrong_usage;
    const std::string_view message = error.what();
    if (const auto cut = message.find(": 1 required "); cut != std::string_view::npos) {
      std::cerr << app.get_name() << ": " << message.substr(0, cut) << " needs a value; see --help\n";
      return exit_wrong_usage;
    }
    if (message == CLI::RequiredError::Subcommand(1).what()) {
      std::cerr << app.help();
      return exit_wrong_usage;
    }
    return app.exit(error) == 0 ? 0 : exit_wrong_usage;
  }
}

}  // namespace othello
