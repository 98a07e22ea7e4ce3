#pragma once

#include <string>

#include "engine/records/record.hpp"
#include "server/model/game/record.hpp"

namespace othello::game {

/// The result that a director's score stands for; 0-0 is none.
std::optional<Result> ruling_of(ByColor<int> score);

/// The game as it is written to a file, with the result that its tournament counts. `site_url` is the address
/// under which it can be seen.
records::Record export_of(const NamedRecord& stored, const std::string& site_url);

}  // namespace othello::game
