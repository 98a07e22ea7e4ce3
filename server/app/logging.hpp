#pragma once

#include "server/app/settings.hpp"

namespace othello::app {

/// Sends the default logger to standard error, as text or as one JSON object a line.
void start_logging(const Settings& settings);

}  // namespace othello::app
