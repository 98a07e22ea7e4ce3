#pragma once

#include <string>

#include "clients/cli/commands/actions.hpp"

/// The subcommands for arenas and the league.
namespace othello::cli {

/// An arena's own message has only its leaders.
protocol::TournamentNews with_all_standings(Client& client, protocol::TournamentNews news);
void show_scorecard(const Invocation& how, protocol::TournamentCode code, const std::string& name);
void show_league(const Invocation& how);
/// Follows an arena to its end. One who `plays` has entered, is taken to each game, and is paused on leaving.
void attend_arena(const Invocation& how, std::unique_ptr<Client> client, protocol::TournamentCode code,
                  bool plays);

}  // namespace othello::cli
