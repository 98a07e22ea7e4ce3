#pragma once

#include "protocol/client_message.hpp"
#include "server/runtime/sessions.hpp"
#include "server/runtime/store.hpp"

namespace othello::runtime {

/// Answers with a page of the caller's own games. Only they may see it, since a game's code admits anyone.
void list_games(GameReader& games, const protocol::ListGames& request, const Caller& caller);

}  // namespace othello::runtime
