#pragma once

#include "clients/cli/commands/actions.hpp"

/// Whether another process plays as the bot that `client` is signed in as.
namespace othello::cli {

/// The bot has a seat in that game, and no process is at it.
bool is_orphan(const Identity& identity, const Client& client, protocol::GameCode code);

/// Throws if one plays in the league. Two would race each other for every move, and the rating would be
/// neither's.
void refuse_second_process(const Identity& identity, Client& client);

}  // namespace othello::cli
