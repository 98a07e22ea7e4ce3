#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/cluster/node_message.hpp"

/// What a `NodeReply` can hold, in the formats of the protocol and the store, which both outlast an upgrade.
namespace othello::cluster {

using Parts = std::vector<std::string>;

Parts parts_for(const runtime::Snapshot& game);
Parts parts_for(const runtime::TournamentSnapshot& tournament);
Parts parts_for(const accounts::Credential& credential);
Parts parts_for(const std::set<protocol::PlayerId>& players);

/// They throw `std::exception` for words that those did not give.
void read_parts(const Parts& words, runtime::Snapshot& game);
void read_parts(const Parts& words, runtime::TournamentSnapshot& tournament);
void read_parts(const Parts& words, accounts::Credential& credential);
void read_parts(const Parts& words, std::set<protocol::PlayerId>& players);

}  // namespace othello::cluster
