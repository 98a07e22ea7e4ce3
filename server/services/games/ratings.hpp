#pragma once

#include "server/services/interfaces.hpp"

namespace othello::services {

/// Changes both players' ratings, unless the game does not count or has been counted. It belongs in the
/// commit that ends the game, for which the store locks those two members' ratings.
void rate(Tables& tables, const game::GameRecord& record);

}  // namespace othello::services
