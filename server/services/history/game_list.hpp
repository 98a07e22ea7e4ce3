#pragma once

#include "protocol/client_message.hpp"
#include "server/core/caller.hpp"
#include "server/ports/store.hpp"

namespace othello::runtime {

/// Reads a page of `query.limit` games, after the page whose `next` was `before`.
void read_page(GameReader& games, GameQuery query, const std::optional<std::string>& before,
               const Answer<protocol::Games>& answer);

/// Answers with a page of the caller's own games. Only they may see it, since a game's code admits anyone.
void list_games(GameReader& games, const protocol::ListGames& request, const Caller& caller);

}  // namespace othello::runtime
