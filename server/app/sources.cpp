#include "server/app/sources.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "engine/text/spelling.hpp"
#include "engine/text/unicode.hpp"
#include "server/app/small_file.hpp"

namespace othello::app {
namespace {

constexpr std::string_view variable_prefix = "OTHELLO_";
constexpr std::size_t largest_file = std::size_t{64} * 1024;

/// A key or a variable's ending, as a flag spells it.
std::string flag_spelling(std::string_view key) {
  std::string name(key);
  for (char& letter : name)
    letter = letter == '_' ? '-' : static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return name;
}

std::string variable_spelling(std::string name) {
  for (char& letter : name) letter = letter == '-' ? '_' : static_cast<char>(std::toupper(letter));
  return std::string(variable_prefix) + name;
}

const Setting* setting_called(const std::string& name) {
  const auto found = std::ranges::find(all_settings(), name, &Setting::name);
  return found == all_settings().end() ? nullptr : &*found;
}

/// The setting that `name` is most likely a slip for, if any is close.
std::optional<std::string> likely_meant(const std::string& name) {
  const auto distance = [&](const Setting& setting) {
    const bool lacks_prefix = setting.name == "no-" + name || setting.name == "max-" + name;
    return lacks_prefix || name.starts_with(setting.name + "-") ? 1 : edit_distance(name, setting.name);
  };
  const Setting& best = *std::ranges::min_element(all_settings(), {}, distance);
  return distance(best) <= 2 ? std::optional(best.name) : std::nullopt;
}

/// Variables that share the prefix: the file's name, the client's, the tests', and what Kubernetes sets for a
/// service called othello.
bool is_no_setting(const std::string& name, const std::string& value) {
  return name == "config" || name == "server" || name == "name" || name == "ca-file" || name == "token" ||
         name == "bin" || name.starts_with("test-") || name.find("service-") != std::string::npos ||
         name.find("-tcp") != std::string::npos || value.starts_with("tcp://");
}

std::string text_of(const toml::node& node, const std::string& where) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* number = node.as_integer()) return std::to_string(number->get());
  if (const auto* flag = node.as_boolean()) return flag->get() ? "true" : "false";
  const auto* list = node.as_array();
  if (list == nullptr || (!list->empty() && !list->is_homogeneous(toml::node_type::string))) {
    throw BadSetting(
        fmt::format("{} must be text in quotes, a whole number, true or false, or a list of text", where));
  }
  std::string joined;
  for (const toml::node& item : *list) joined += (joined.empty() ? "" : ",") + item.value_or(std::string());
  return joined;
}

std::filesystem::path default_data_folder(const Environment& environment) {
  for (const auto& [variable, below] :
       {std::pair{"XDG_DATA_HOME", "othello"}, {"HOME", ".local/share/othello"}}) {
    const auto found = environment.find(variable);
    if (found != environment.end() && found->second.starts_with('/'))
      return std::filesystem::path(found->second) / below;
  }
  throw BadSetting("HOME is not set, so give a folder for the games with --data");
}

/// Refuses settings that do not go together.
void require_agreement(const Settings& settings) {
  if (settings.in_memory && !settings.database.empty())
    throw BadSetting("give --database or --in-memory, not both");
  const cluster::NatsOptions& nats = settings.nats;
  if (nats.cert_file.empty() != nats.key_file.empty())
    throw BadSetting("give both --nats-cert-file and --nats-key-file");
  if (!(nats.ca_file.empty() && nats.cert_file.empty()) && !nats.is_secure())
    throw BadSetting("certificates for NATS need a --nats address that begins with tls://");
  if (!nats.urls.empty() && settings.database.empty())
    throw BadSetting("--nats needs --database, which all nodes share");
  if (!settings.backups.empty() && settings.has_backups && (settings.in_memory || !settings.database.empty()))
    throw BadSetting("--backups is for a site in a data folder; back up a --database with pg_dump");
}

}  // namespace

std::vector<Given> from_toml(std::string_view text, const std::string& origin) {
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    const std::string_view cause = error.description();
    const bool is_escape = cause.find("escape") != std::string_view::npos;
    throw BadSetting(fmt::format("{} line {}: {}{}", origin, error.source().begin.line, printable(cause),
                                 is_escape ? "; put a path with backslashes in 'single quotes'" : ""));
  }

  std::vector<Given> given;
  for (const auto& [key, node] : table) {
    const std::string line = fmt::format("{} line {}", origin, key.source().begin.line);
    const std::string name = flag_spelling(key.str().substr(0, 64));
    const Setting* setting = setting_called(name);
    if (setting == nullptr) {
      std::string advice = node.is_table() ? "; settings need no [section]" : "";
      if (const auto meant = likely_meant(name)) advice = fmt::format("; did you mean {}?", *meant);
      throw BadSetting(fmt::format("{}: there is no setting {}{}", line, quote(key.str()), advice));
    }
    const std::string where = fmt::format("{}: {}", line, key.str());
    if (std::ranges::count(given, setting, &Given::setting) > 0) throw BadSetting(where + " is given twice");
    given.push_back({setting, text_of(node, where), where});
  }
  return given;
}

std::vector<Given> from_file(const std::filesystem::path& file) {
  return from_toml(text_in(file, "the settings file", largest_file), file.string());
}

std::vector<Given> from_environment(const Environment& environment) {
  std::vector<Given> given;
  for (const auto& [variable, value] : environment) {
    if (!variable.starts_with(variable_prefix)) continue;
    const std::string name = flag_spelling(variable.substr(variable_prefix.size()));
    if (is_no_setting(name, value)) continue;
    const Setting* setting = setting_called(name);
    if (setting == nullptr) {
      const auto meant = likely_meant(name);
      throw BadSetting(
          fmt::format("there is no setting {}; {}", printable(variable),
                      meant ? fmt::format("did you mean {}?", variable_spelling(*meant)) : "see --help"));
    }
    // An environment file saved on Windows leaves a carriage return on each value.
    const std::string trimmed = value.substr(0, value.find_last_not_of(" \r") + 1);
    if (!trimmed.empty()) given.push_back({setting, trimmed, variable});
  }
  return given;
}

Settings settle(const std::vector<Given>& flags, const Environment& environment, std::string config) {
  if (const auto named = environment.find("OTHELLO_CONFIG"); config.empty() && named != environment.end()) {
    config = named->second;
  }
  Settings settings;
  for (const auto& source :
       {config.empty() ? std::vector<Given>{} : from_file(config), from_environment(environment), flags}) {
    for (const auto& [setting, value, where] : source) {
      try {
        setting->apply(settings, value);
      } catch (const BadSetting& expected) {
        throw BadSetting(fmt::format("{} must be {}{}", where, expected.what(),
                                     setting->is_secret ? "" : ", not " + quote(value)));
      }
    }
  }
  if (settings.no_rate_limits) settings.limits.lift_rates();
  settings.site.clubs &= settings.site.tournaments;
  require_agreement(settings);
  if (settings.data.empty() && !settings.in_memory && settings.database.empty())
    settings.data = default_data_folder(environment);
  return settings;
}

}  // namespace othello::app
