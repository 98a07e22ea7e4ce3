#pragma once

#include <string>
#include <vector>

#include "server/app/settings.hpp"

/// The `library` commands. They work in small transactions, so they can run beside a server, and end at any
/// point.
namespace othello::app {

/// Reports on standard error as it goes. Returns false if it was interrupted, or something could not be read.
bool add_to_library(const Settings& settings, const std::vector<std::string>& files,
                    const std::string& encoding);

/// Returns false if it was interrupted.
bool clear_library(const Settings& settings);

}  // namespace othello::app
