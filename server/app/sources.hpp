#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/app/settings.hpp"

/// The three places that settings come from. Each function throws `BadSetting`.
namespace othello::app {

struct Given {
  const Setting* setting = nullptr;
  std::string value;
  /// Where it was given, for error messages.
  std::string where;
};

using Environment = std::map<std::string, std::string>;

/// `origin` names the text in error messages.
std::vector<Given> from_toml(std::string_view text, const std::string& origin);
std::vector<Given> from_file(const std::filesystem::path& file);
/// An empty variable counts as unset.
std::vector<Given> from_environment(const Environment& environment);

/// Flags win over variables, and those over the file that `config` or else OTHELLO_CONFIG names.
Settings settle(const std::vector<Given>& flags, const Environment& environment, std::string config);

}  // namespace othello::app
