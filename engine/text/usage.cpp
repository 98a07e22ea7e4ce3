#include "engine/text/usage.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/text/ascii.hpp"
#include "engine/text/spelling.hpp"

namespace othello {
namespace {

using Flag = Usage::Flag;

/// A command with the way to it.
struct Stop {
  /// Such as "othello tournament add".
  std::string path;
  const Usage* command = nullptr;
  /// Its own flags and those of the commands above it, without arguments.
  std::vector<Flag> flags;
};

std::vector<Stop> stops_of(const Usage& command, Stop here = {}) {
  here.path += (here.path.empty() ? "" : " ") + command.name;
  here.command = &command;
  for (const Flag& flag : command.flags) {
    const auto is_known = [&](const Flag& other) { return other.names == flag.names; };
    if (!flag.is_argument() && std::ranges::none_of(here.flags, is_known)) here.flags.push_back(flag);
  }
  std::vector<Stop> stops{here};
  for (const Usage& below : command.commands)
    std::ranges::move(stops_of(below, here), std::back_inserter(stops));
  return stops;
}

std::vector<std::string> words_after(const Stop& stop, bool of_flags) {
  std::vector<std::string> words;
  if (of_flags) {
    for (const Flag& flag : stop.flags) std::ranges::copy(flag.names, std::back_inserter(words));
  } else {
    for (const Usage& command : stop.command->commands) words.push_back(command.name);
  }
  return words;
}

std::string escaped(std::string_view text, char special, std::string_view replacement) {
  std::string result;
  for (const char& letter : text) result += letter == special ? replacement : std::string_view(&letter, 1);
  return result;
}

std::string roff(std::string_view text) {
  return "\\&" + escaped(escaped(text, '\\', "\\e"), '-', "\\-");
}

/// For bash, zsh and fish alike.
std::string in_quotes(std::string_view text) {
  return "'" + escaped(text, '\'', R"('"'"')") + "'";
}

std::string manual_of(const Stop& stop) {
  std::string synopsis = stop.path;
  std::string entries;
  for (const Flag& flag : stop.command->flags) {
    const std::string names = fmt::to_string(fmt::join(flag.names, ", "));
    if (flag.is_argument()) synopsis += flag.is_required ? " " + names : " [" + names + "]";
    if (flag.help.empty() || (flag.names.back() == "--help" && stop.path != stop.command->name)) continue;
    const std::string value =
        flag.choices.empty() ? flag.value : fmt::to_string(fmt::join(flag.choices, "|"));
    entries += fmt::format(".TP\n\\fB{}\\fR {}\n{}\n", roff(names), flag.is_argument() ? "" : roff(value),
                           roff(flag.help));
  }
  if (synopsis == stop.command->name) return ".SH OPTIONS\n" + entries;
  return fmt::format(".SS {}\n{}.\n{}", roff(synopsis), roff(stop.command->help), entries);
}

std::string manual(const Usage& program) {
  const std::vector<Stop> stops = stops_of(program);
  std::string text = fmt::format(
      ".TH {0} 6\n.SH NAME\n{0} \\- {1}\n.SH SYNOPSIS\n\\fB{0}\\fR [OPTIONS] [COMMAND]\n{2}.SH COMMANDS\n",
      program.name, roff(program.help), manual_of(stops.front()));
  for (auto stop = stops.begin() + 1; stop != stops.end(); ++stop) text += manual_of(*stop);
  return program.footer.empty() ? text : fmt::format("{}.SH NOTES\n{}\n", text, roff(program.footer));
}

/// Each script finds the command that has been typed so far, as its path. This does so in bash and zsh,
/// from the words in `typed`.
std::string path_finder(const std::vector<Stop>& stops, std::string_view typed) {
  std::vector<std::string> paths;
  for (auto stop = stops.begin() + 1; stop != stops.end(); ++stop) paths.push_back(in_quotes(stop->path));
  return fmt::format(R"(  local at={} word
  for word in {}; do
    case "$at $word" in {}) at="$at $word" ;; esac
  done
)",
                     stops.front().path, typed, fmt::join(paths, "|"));
}

/// The cases for a flag's value. One that has no choices is left to `otherwise`.
std::string value_cases(const std::vector<Stop>& stops, std::string_view offer, std::string_view otherwise) {
  std::string cases;
  for (const Stop& stop : stops) {
    for (const Flag& flag : stop.flags) {
      if (flag.value.empty()) continue;
      const std::string action = flag.choices.empty()
                                     ? std::string(otherwise)
                                     : fmt::format(fmt::runtime(offer), fmt::join(flag.choices, " "));
      for (const std::string& name : flag.names)
        cases += fmt::format("    '{} {}') {}; return ;;\n", stop.path, name, action);
    }
  }
  return cases;
}

std::string bash(const Usage& program) {
  const std::vector<Stop> stops = stops_of(program);
  std::string cases;
  for (const Stop& stop : stops)
    cases += fmt::format("    '{}') commands='{}' flags='{}' ;;\n", stop.path,
                         fmt::join(words_after(stop, false), " "), fmt::join(words_after(stop, true), " "));
  return fmt::format(
      R"(_{0}() {{
{1}  local commands flags
  case "$at $3" in
{2}  esac
  case "$at" in
{3}  esac
  [[ $2 == -* ]] && commands=$flags
  mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$2")
}}
complete -o default -F _{0} {0}
)",
      program.name, path_finder(stops, R"("${COMP_WORDS[@]:1:COMP_CWORD-1}")"),
      value_cases(stops, R"(mapfile -t COMPREPLY < <(compgen -W '{}' -- "$2"))", "COMPREPLY=()"), cases);
}

std::string zsh(const Usage& program) {
  const std::vector<Stop> stops = stops_of(program);
  std::string cases;
  for (const Stop& stop : stops) {
    std::string commands;
    std::string flags;
    for (const Usage& command : stop.command->commands)
      commands += " " + in_quotes(command.name + ":" + command.help);
    for (const Flag& flag : stop.flags) {
      for (const std::string& name : flag.names) flags += " " + in_quotes(name + ":" + flag.help);
    }
    cases += fmt::format("    '{}') choices=({} ) flags=({} ) ;;\n", stop.path, commands, flags);
  }
  return fmt::format(R"(#compdef {0}
_{0}() {{
{1}  local -a choices flags
  case "$at $words[CURRENT-1]" in
{2}  esac
  case "$at" in
{3}  esac
  [[ $PREFIX == -* ]] && choices=($flags)
  if (( $#choices )); then _describe {0} choices; else _files; fi
}}
_{0} "$@"
)",
                     program.name, path_finder(stops, "${words[2,CURRENT-1]}"),
                     value_cases(stops, "compadd {}", "_files"), cases);
}

std::string fish(const Usage& program) {
  const std::vector<Stop> stops = stops_of(program);
  std::string paths;
  std::string lines;
  for (const Stop& stop : stops) {
    paths += " " + in_quotes(stop.path);
    const std::string complete = fmt::format("complete -c {0} -n '__{0}_at {1}'", program.name, stop.path);
    for (const Usage& command : stop.command->commands)
      lines += fmt::format("{} -f -a {} -d {}\n", complete, command.name, in_quotes(command.help));
    for (const Flag& flag : stop.flags) {
      lines += complete;
      for (const std::string& name : flag.names)
        lines += fmt::format(" -{} {}", name.starts_with("--") ? 'l' : 's', after_any(name, "-"));
      if (!flag.value.empty())
        lines += flag.choices.empty() ? " -r" : fmt::format(" -x -a '{}'", fmt::join(flag.choices, " "));
      lines += fmt::format(" -d {}\n", in_quotes(flag.help));
    }
  }
  return fmt::format(R"(function __{0}_at
    set -l at {0}
    for word in (commandline -opc)[2..]
        contains -- "$at $word"{1}; and set at "$at $word"
    end
    test "$at" = "$argv"
end
{2})",
                     program.name, paths, lines);
}

}  // namespace

std::string shell_word(std::string_view text) {
  constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,:/@";
  return !text.empty() && text.find_first_not_of(plain) == std::string::npos ? std::string(text)
                                                                             : in_quotes(text);
}

std::string generated(const Usage& program, std::string_view kind) {
  if (kind == "man") return manual(program);
  if (kind == "bash") return bash(program);
  if (kind == "zsh") return zsh(program);
  if (kind == "fish") return fish(program);
  throw std::invalid_argument("use man, bash, zsh or fish");
}

std::optional<std::string> likely_meant(const Usage& program, const std::vector<std::string>& path,
                                        std::string_view word) {
  constexpr std::size_t longest = 64;
  const std::vector<Stop> stops = stops_of(program);
  const auto stop = std::ranges::find(stops, fmt::to_string(fmt::join(path, " ")), &Stop::path);
  const std::string typed = lower_case(word.substr(0, std::min(word.find('='), longest)));
  const std::vector<std::string> words =
      stop == stops.end() ? std::vector<std::string>() : words_after(*stop, typed.starts_with('-'));
  // Two letters that are swapped count as two slips, so a word with the same letters goes first.
  const auto distance = [&](const std::string& other) -> std::size_t {
    if (std::ranges::is_permutation(typed, other)) return 0;
    return after_any(typed, "-").size() >= 3 && other.starts_with(typed) ? 1 : edit_distance(typed, other);
  };
  const auto best = std::ranges::min_element(words, {}, distance);
  if (best == words.end() || distance(*best) > (typed.size() > 4 ? 2U : 1U)) return std::nullopt;
  return *best;
}

}  // namespace othello
