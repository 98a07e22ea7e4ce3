#pragma once

#include <memory>
#include <stdexcept>
#include <string>

#include "server/cluster/ports.hpp"
#include "server/model/accounts/guest_token.hpp"

namespace othello::cluster {

/// `urls` are one or more, with commas. Throws `std::runtime_error` if none answers; later it reconnects for
/// ever. Sites with different keys can share a NATS.
std::unique_ptr<Bus> open_nats(const std::string& urls, const accounts::SiteKey& key, NodeId self, Post post);

}  // namespace othello::cluster
