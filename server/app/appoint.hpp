#pragma once

#include <stdexcept>
#include <string>

#include "server/app/settings.hpp"

namespace othello::app {

/// Makes `name` an administrator with a new password, and returns what to tell the operator. Throws
/// `std::runtime_error`.
std::string appoint(const Settings& settings, const std::string& name);

}  // namespace othello::app
