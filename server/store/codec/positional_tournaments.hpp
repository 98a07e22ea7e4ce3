#pragma once

#include <span>
#include <string>
#include <string_view>

#include "server/model/tournament/tournament.hpp"

namespace othello::store {

/// Reads a tournament as schemas up to 6 stored it, for the migration. Throws `Damaged`.
tournament::Tournament read_positional_tournament(std::string_view heading,
                                                  std::span<const std::string> rounds);

}  // namespace othello::store
