#pragma once

#include <optional>
#include <variant>

#include "server/core/caller.hpp"

namespace othello::runtime {

/// Why a player in that role, on a site with those features, may not make such a request at all.
Objection unless_permitted(const protocol::Request& request, const OnlinePlayer& player,
                           const protocol::Site& site);

}  // namespace othello::runtime
