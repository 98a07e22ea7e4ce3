#pragma once

#include "server/services/interfaces.hpp"

/// What a club shows, to whom. These read the store, and so run on its threads.
namespace othello::services {

/// Nobody is online in it. `offset` is of its past events.
protocol::ClubNews club_page(const Tables& tables, const club::Club& club, PlayerId asker, int offset = 0);
Outcome<protocol::SeasonNews> season_page(const Tables& tables, club::Club club, PlayerId asker, int number);

}  // namespace othello::services
