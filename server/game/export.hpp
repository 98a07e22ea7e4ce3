#pragma once

#include <string>

#include "engine/records/record.hpp"
#include "server/game/record.hpp"

namespace othello::game {

/// The game as it is written to a file. `site_url` is the address under which it can be seen.
records::Record export_of(const NamedRecord& stored, const std::string& site_url);

}  // namespace othello::game
