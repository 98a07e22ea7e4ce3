#pragma once

#include <map>
#include <string>

#include "clients/cli/terminal/style.hpp"
#include "protocol/tournaments.hpp"

namespace othello::cli {

/// "Swiss, 5 rounds, 5+3, White moves first".
std::string settings_text(const protocol::TournamentSettings& settings);
/// "round 2 of 5", "waiting to start".
std::string progress_text(const protocol::TournamentSummary& tournament);

/// "2", or "9 (final, game 2)".
std::string round_text(const protocol::TournamentNews& news, int round, int board = 1);
/// " [59001, FRA, Paris]"; empty without any.
std::string details_text(const protocol::Registration& details);
/// "40-24", "64-0 by forfeit", or "1-0" where the discs are not known; empty without a result.
std::string result_text(const protocol::BoardNews& board);

/// By id, and safe for a terminal.
using Names = std::map<protocol::PlayerId, std::string>;
Names names_in(const protocol::TournamentNews& news, const Style& style);

/// One line, for a list.
std::string summary_text(const protocol::TournamentSummary& tournament, const Style& style);
std::string heading_text(const protocol::TournamentNews& news, const Style& style);
/// One line with all that a director can change of them.
std::string entrant_text(const protocol::TournamentNews& news, const protocol::Placing& placing,
                         const Style& style);
std::string standings_text(const protocol::TournamentNews& news, const Style& style);
std::string pairings_text(const protocol::TournamentNews& news, int round, const protocol::Pairings& pairings,
                          const Style& style);
/// How many the start would pair.
int count_to_pair(const protocol::TournamentNews& news);
/// All three, and the bracket.
std::string tournament_text(const protocol::TournamentNews& news, const Style& style);

}  // namespace othello::cli
