#pragma once

#include <iostream>
#include <string>

#include "server/app/settings.hpp"
#include "server/app/system.hpp"
#include "server/store/postgres/postgres_store.hpp"
#include "server/store/sqlite/backup.hpp"
#include "server/store/sqlite/sqlite_file.hpp"
#include "server/store/sqlite/sqlite_store.hpp"

/// For the commands that change a site, whether or not its server is running.
namespace othello::app {

/// Call before the data folder's database is opened for writing. It gives a line for the operator, or none.
inline std::string prepare_upgrade(const Settings& settings) {
  if (!settings.database.empty() || settings.in_memory || !settings.has_backups) return {};
  const auto copy = store::back_up_before_upgrade(settings.data);
  return copy ? "upgrading the site; for going back, a copy of it is in " + copy->string() : "";
}

/// `lock` is what each transaction holds in PostgreSQL.
inline store::Amend open_to_amend(const Settings& settings, store::Lock lock) {
  if (const std::string remark = prepare_upgrade(settings); !remark.empty()) std::cerr << remark << '\n';
  return settings.database.empty() ? store::amend_sqlite(settings.data)
                                   : store::amend_postgres(settings.database, lock);
}

/// Puts a command that has changed the site into the administrators' log.
inline void note_command(const Settings& settings, protocol::AdminAction action,
                         std::optional<std::string> subject = {}) {
  open_to_amend(settings, store::Lock::exclusive_commits)([&](ports::Tables& tables) {
    tables.moderation->note({.at = SystemTime().now().wall, .action = action, .subject = subject});
  });
}

/// A line that says so if opening would make a new site, as after a slip in --data.
inline std::string new_site_remark(const Settings& settings) {
  if (!settings.database.empty() || std::filesystem::exists(store::database_in(settings.data))) return {};
  return "There was no site in " + settings.data.string() + ", so this is a new one.\n";
}

}  // namespace othello::app
