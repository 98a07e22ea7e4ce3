#pragma once

#include "protocol/reasons.hpp"
#include "server/ports/tables.hpp"

/// What the explorer and the library search answer. `asker` matters only for their own games.
namespace othello::services {

Outcome<protocol::Explorer> explore(const ports::Tables& tables, const protocol::Explore& request,
                                    protocol::PlayerId asker);
Outcome<protocol::LibraryGames> search_library(const ports::Tables& tables,
                                               const protocol::SearchLibrary& request,
                                               protocol::PlayerId asker);

}  // namespace othello::services
