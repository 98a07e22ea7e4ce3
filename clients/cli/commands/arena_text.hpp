#pragma once

#include <string>

#include "clients/cli/terminal/style.hpp"
#include "protocol/arenas.hpp"

namespace othello::cli {

/// Of an arena or the league.
std::string arena_standings_text(const protocol::TournamentNews& news, const Style& style);
/// The podium, or else the time left and the top boards.
std::string arena_progress_text(const protocol::TournamentNews& news, const Style& style);
/// "Rank 3 of 12, with 8 points."
std::string place_text(const protocol::TournamentNews& news, const protocol::Placing& own);
std::string head_to_head_text(const std::vector<protocol::Placing>& standings, const Style& style);
std::string scorecard_text(const protocol::Scorecard& card, const Style& style);

}  // namespace othello::cli
