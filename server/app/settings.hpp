#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include <spdlog/common.h>

#include "protocol/server_message.hpp"
#include "server/cluster/nats_bus.hpp"
#include "server/core/limits.hpp"
#include "server/net/server.hpp"
#include "server/push/endpoint.hpp"

namespace othello::app {

struct Settings {
  net::Server::Options net;
  /// Empty for the user's data folder.
  std::filesystem::path data;
  /// A PostgreSQL address, in place of `data`.
  std::string database;
  /// With `database`, the addresses of NATS make this one node of a cluster.
  cluster::NatsOptions nats;
  bool in_memory = false;
  /// Empty for the folder `backups` in `data`.
  std::filesystem::path backups;
  bool has_backups = true;
  int backups_kept = 7;

  protocol::Site site;
  /// Only a server that starts reads these two.
  std::filesystem::path site_logo;
  std::filesystem::path site_pages;
  bool has_push = true;
  std::vector<push::HostPattern> push_hosts;
  /// Empty for the engine's own.
  std::filesystem::path openings;
  /// 0 for half of the processors.
  int search_threads = 0;
  core::Limits limits;
  bool no_rate_limits = false;
  spdlog::level::level_enum log_level = spdlog::level::info;
  bool json_logs = false;
};

/// A setting that cannot be used. The message names it and where it was given.
class BadSetting : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One setting, which is the flag `--NAME`, the variable `OTHELLO_NAME` and the key `NAME` of the file.
struct Setting {
  std::string name;
  /// What `--help` calls its value; empty for a switch.
  std::string value_name;
  std::string help;
  bool is_limit = false;
  /// Throws `BadSetting` saying what the value must be.
  std::function<void(Settings&, const std::string& value)> apply;
  /// Its value may hold a password, so no message shows it.
  bool is_secret = false;
};

const std::vector<Setting>& all_settings();

}  // namespace othello::app
