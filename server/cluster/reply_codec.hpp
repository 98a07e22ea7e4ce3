#pragma once

#include <set>
#include <string>
#include <vector>

#include "server/cluster/node_message.hpp"

/// What a `NodeReply` can hold, in the formats of the protocol and the store, which both outlast an upgrade.
namespace othello::cluster {

using Texts = std::vector<std::string>;

Texts texts_of(const core::GameSnapshot& game);
Texts texts_of(const core::TournamentSnapshot& tournament);
Texts texts_of(const accounts::Credential& credential);
Texts texts_of(const std::set<protocol::PlayerId>& players);

/// The readers throw `std::exception` for texts that the writers above did not make.
void read_texts(const Texts& texts, core::GameSnapshot& game);
void read_texts(const Texts& texts, core::TournamentSnapshot& tournament);
void read_texts(const Texts& texts, accounts::Credential& credential);
void read_texts(const Texts& texts, std::set<protocol::PlayerId>& players);

}  // namespace othello::cluster
