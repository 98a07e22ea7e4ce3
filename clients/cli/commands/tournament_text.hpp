#pragma once

#include <string>

#include "clients/cli/terminal/style.hpp"
#include "protocol/tournaments.hpp"

namespace othello::cli {

/// "Swiss, 5 rounds, 5+3, White moves first".
std::string settings_text(const protocol::TournamentSettings& settings);
/// "round 2 of 5", "waiting to start".
std::string progress_text(const protocol::TournamentSummary& tournament);

std::string heading_text(const protocol::TournamentNews& news, const Style& style);
std::string standings_text(const protocol::TournamentNews& news, const Style& style);
std::string pairings_text(const protocol::TournamentNews& news, int round, const protocol::Pairings& pairings,
                          const Style& style);
/// All three.
std::string tournament_text(const protocol::TournamentNews& news, const Style& style);

}  // namespace othello::cli
