#include <csignal>
#include <iostream>

#include <CLI/CLI.hpp>
#include <sodium.h>
#include <spdlog/spdlog.h>
#include <sys/stat.h>
#include <unistd.h>

#include "engine/records/file.hpp"
#include "engine/text/command_line.hpp"
#include "server/app/amend.hpp"
#include "server/app/appoint.hpp"
#include "server/app/librarian.hpp"
#include "server/app/logging.hpp"
#include "server/app/serve.hpp"
#include "server/app/site_files.hpp"
#include "server/app/sources.hpp"
#include "server/store/copy.hpp"
#include "server/store/sqlite/backup.hpp"

namespace {

using namespace othello;

app::Environment environment() {
  app::Environment variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const auto equals = text.find('=');
    if (equals != std::string::npos) variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

void add_settings(CLI::App& command, std::vector<app::Given>& flags) {
  for (const app::Setting& setting : app::all_settings()) {
    const std::string flag = "--" + setting.name;
    CLI::Option* option = setting.value_name.empty()
                              ? command.add_flag(flag, setting.help)
                              : command.add_option(flag, setting.help)->type_name(setting.value_name);
    // CLI11 leaves options without a group out of the help.
    if (setting.is_limit) option->group("");
    option->take_last()->each(
        [&flags, &setting, flag](const std::string& value) { flags.push_back({&setting, value, flag}); });
  }
}

[[noreturn]] void print_limits() {
  std::cout << "Limits. 0 lifts a rate, or a count per connection, player or address.\n";
  for (const app::Setting& setting : app::all_settings()) {
    if (setting.is_limit)
      std::cout << "  --" << setting.name << ' ' << setting.value_name << "\n        " << setting.help
                << '\n';
  }
  throw CLI::Success();
}

void require_data_folder(const app::Settings& settings) {
  if (!settings.database.empty())
    throw app::BadSetting("with --database, back up and restore with pg_dump and pg_restore");
  if (settings.in_memory)
    throw app::BadSetting("a server that runs --in-memory has nothing to back up or restore");
}

void back_up(const app::Settings& settings, const std::string& file) {
  if (file == "-") return store::back_up(settings.data, std::cout);
  store::back_up(settings.data, file);
  std::cout << "Backed up " << settings.data.string() << " to " << file << '\n';
}

void restore_from(const app::Settings& settings, const std::string& file) {
  const auto previous = store::restore(settings.data, file);
  std::cout << "Restored " << settings.data.string() << " from " << file << '\n';
  if (previous) std::cout << "The database that was there is now in " << previous->string() << '\n';
  app::note_command(settings, protocol::AdminAction::restore);
}

void copy_to_database(const app::Settings& settings) {
  if (const auto kept = settings.has_backups ? store::back_up_before_upgrade(settings.data) : std::nullopt)
    std::cerr << "The folder is upgraded too. For going back, a copy of it is in " << kept->string() << '\n';
  for (const auto& [table, rows] : store::copy_to_postgres(settings.data, settings.database))
    std::cout << table << ": " << rows << '\n';
  std::cout << "Every row was read back and matches. Start the server with this --database.\n";
}

void check_health(const app::Settings& settings) {
  const net::Endpoint endpoint = settings.net.listen.from_here();
  if (!net::is_ready(endpoint)) throw std::runtime_error(endpoint.url() + " is not ready");
  std::cout << "ready\n";
}

/// From here on, failures go to the log. Returns the exit status.
int serve_until_stopped(const app::Settings& settings) {
  app::start_logging(settings);
  try {
    app::serve(settings);
  } catch (const std::exception& error) {
    spdlog::error("{}", error.what());
    return exit_failed;
  }
  return 0;
}

int run(int argc, char** argv) {
  CLI::App command("The Othello server. Without a subcommand, it serves games until it is stopped.",
                   "othello-server");
  command.set_version_flag("--version", "othello-server " OTHELLO_VERSION);
  command.footer(
      "Each option is also a variable (--log-level is OTHELLO_LOG_LEVEL) and a key of the --config file.");
  command.fallthrough()->require_subcommand(0, 1);
  command.add_flag_callback("--help-limits", print_limits, "List the options for limits, and exit");
  std::string config;
  command.add_option("--config", config, "A TOML file of settings")->type_name("FILE");
  std::vector<app::Given> flags;
  add_settings(command, flags);

  std::string file;
  CLI::App& backup =
      *command.add_subcommand("backup", "Copy the whole site to FILE, also while the server runs");
  backup.add_option("FILE", file, "Or - for standard output")->required();
  CLI::App& restore =
      *command.add_subcommand("restore", "Replace the whole site with that in FILE; stop the server first");
  restore.add_option("FILE", file)->required();
  std::string name;
  CLI::App& admin = *command.add_subcommand(
      "admin", "Make NAME an administrator with a new password, also while the server runs");
  admin.add_option("NAME", name)->required();
  CLI::App& library = *command.add_subcommand(
      "library", "Keep the games of the opening explorer, also while the server runs");
  library.require_subcommand(1);
  CLI::App& add =
      *library.add_subcommand("add", "Add the games of each FILE that the library does not have yet");
  std::vector<std::string> collections;
  add.add_option("FILE", collections, "In any format, or - for standard input")->required();
  std::string encoding;
  add.add_option("--encoding", encoding, "Of the files, such as shift_jis (default: UTF-8, or as they state)")
      ->type_name("NAME")
      ->check(records::check_encoding);
  const CLI::App& clear = *library.add_subcommand("clear", "Delete all the games that were added");
  const CLI::App& copy = *command.add_subcommand(
      "copy", "Copy the site in --data into the empty --database, and verify it; stop the server first");
  const CLI::App& health =
      *command.add_subcommand("health", "Exit with 0 if the server at --listen can store moves");

  if (const auto status = parse_command_line(command, argc, argv)) return *status;

  app::Settings settings;
  try {
    settings = app::settle(flags, environment(), config);
    if (command.get_subcommands().empty()) settings.net.files = app::read_site_files(settings);
    if (copy.parsed() && (settings.data.empty() || settings.database.empty()))
      throw app::BadSetting("copy needs --data and --database");
    if (backup.parsed() || restore.parsed()) require_data_folder(settings);
    if (restore.parsed() && file == "-")
      throw app::BadSetting("restore checks a file, so save the backup first");
    if (backup.parsed() && file == "-" && ::isatty(STDOUT_FILENO) == 1)
      throw app::BadSetting("a backup is not text: send it to a file or a pipe, and give Docker no -t");
  } catch (const app::BadSetting& error) {
    std::cerr << "othello-server: " << error.what() << '\n';
    return exit_wrong_usage;
  }

  if (add.parsed()) return app::add_to_library(settings, collections, encoding) ? 0 : exit_failed;
  if (clear.parsed()) return app::clear_library(settings) ? 0 : exit_failed;
  if (backup.parsed()) {
    back_up(settings, file);
  } else if (restore.parsed()) {
    restore_from(settings, file);
  } else if (copy.parsed()) {
    copy_to_database(settings);
  } else if (admin.parsed()) {
    std::cout << app::appoint(settings, name);
  } else if (health.parsed()) {
    check_health(settings);
  } else {
    return serve_until_stopped(settings);
  }
  return 0;
}

}  // namespace

int main(int argc, char** argv) {
  // A closed pipe or a file-size limit is to fail one write, not to end the process.
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  std::ignore = std::signal(SIGXFSZ, SIG_IGN);
  // The database and its backups hold the key that signs every token.
  umask(S_IRWXG | S_IRWXO);
  try {
    if (sodium_init() < 0) throw std::runtime_error("there is no source of random numbers");
    return run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "othello-server: " << error.what() << '\n';
    return exit_failed;
  }
}
