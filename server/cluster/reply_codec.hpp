#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/cluster/node_message.hpp"

/// What a `Finding` can hold, in the formats of the protocol and the store, which both outlast an upgrade.
namespace othello::cluster {

using Words = std::vector<std::string>;

Words words_of(const runtime::Snapshot& game);
Words words_of(const runtime::TournamentSnapshot& tournament);
Words words_of(const accounts::Credential& credential);
Words words_of(const std::set<protocol::PlayerId>& players);

/// They throw `std::exception` for words that those did not give.
void read_words(const Words& words, runtime::Snapshot& game);
void read_words(const Words& words, runtime::TournamentSnapshot& tournament);
void read_words(const Words& words, accounts::Credential& credential);
void read_words(const Words& words, std::set<protocol::PlayerId>& players);

}  // namespace othello::cluster
