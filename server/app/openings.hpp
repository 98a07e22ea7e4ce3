#pragma once

#include <filesystem>
#include <vector>

#include "engine/rules/game.hpp"

namespace othello::app {

/// An operator's list of balanced openings, in any format of games. Throws `std::runtime_error`.
std::vector<Game> openings_in(const std::filesystem::path& path);

}  // namespace othello::app
