#pragma once

#include "server/app/settings.hpp"

namespace othello::app {

/// Puts the server together and runs it until it is told to stop. Throws if it cannot start.
void serve(Settings settings);

}  // namespace othello::app
