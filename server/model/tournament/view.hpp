#pragma once

#include <string>

#include "engine/records/record.hpp"
#include "server/model/tournament/tournament.hpp"

/// A tournament as the protocol and its exports show it.
namespace othello::tournament {

protocol::TournamentSummary summary_of(const Heading& heading, const protocol::Player& director);
protocol::TournamentNews news_of(const Tournament& tournament, const Profiles& profiles);
protocol::Omittable<std::vector<protocol::Player>> co_directors_of(const Tournament& tournament,
                                                                   const Profiles& profiles);
std::optional<game::Millis> time_to_start(const Tournament& tournament, game::WallTime now);
Outcome<protocol::RoundNews> round_of(const Tournament& tournament, int number);
protocol::StaffNews staff_news_of(const Tournament& tournament);
Outcome<protocol::KeyNews> holder_of(const Tournament& tournament, protocol::LinkKey key);

/// The game of a real board, without its event and round. It has no result unless it has moves too.
records::Record record_of(const Tournament& tournament, const Profiles& profiles, const Board& board,
                          const std::string& site_url);

/// The standings with each round's result, for a spreadsheet.
std::string csv_of(const Tournament& tournament, const Profiles& profiles);

}  // namespace othello::tournament
