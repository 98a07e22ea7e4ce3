#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace othello {

/// In quotes, if bash, zsh or fish would need them.
std::string shell_word(std::string_view text);

/// A program's or a subcommand's command line, from which its manual page and completions are made.
struct Usage {
  struct Flag {
    /// With their dashes. An argument has one name, without any.
    std::vector<std::string> names;
    std::string help;
    /// Empty for a switch.
    std::string value;
    std::vector<std::string> choices;
    bool is_required = false;

    bool is_argument() const { return !names.front().starts_with('-'); }
  };

  std::string name;
  std::string help;
  std::string footer;
  std::vector<Flag> flags;
  std::vector<Usage> commands;
};

/// `kind` is man, bash, zsh or fish.
std::string generated(const Usage& program, std::string_view kind);

/// The command or flag that `word` is most likely a slip for, after the subcommands in `path`.
std::optional<std::string> likely_meant(const Usage& program, const std::vector<std::string>& path,
                                        std::string_view word);

}  // namespace othello
