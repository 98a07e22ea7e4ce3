#pragma once

#include <string>

#include "server/model/tournament/tournament.hpp"

/// A tournament as the protocol and its exports show it.
namespace othello::tournament {

protocol::TournamentSummary summary_of(const Heading& heading, const protocol::Player& director);
protocol::TournamentNews news_of(const Tournament& tournament, const Profiles& profiles);
Outcome<protocol::RoundNews> round_of(const Tournament& tournament, int number);

/// The standings with each round's result, for a spreadsheet.
std::string csv_of(const Tournament& tournament, const Profiles& profiles);

}  // namespace othello::tournament
