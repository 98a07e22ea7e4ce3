#pragma once

#include <string>

#include "clients/cli/terminal/style.hpp"
#include "protocol/clubs.hpp"

namespace othello::cli {

/// One line.
std::string club_line(const protocol::ClubSummary& club, const Style& style);
/// `site` is for the link with which to join.
std::string club_text(const protocol::ClubNews& club, const std::string& site, const Style& style);
std::string season_text(const protocol::SeasonNews& season, const Style& style);

}  // namespace othello::cli
