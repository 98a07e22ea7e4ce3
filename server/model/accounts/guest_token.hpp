#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "protocol/values.hpp"

namespace othello::accounts {

using SiteKey = std::array<unsigned char, 32>;

/// A guest's token holds their id and first name, signed with the site's key. So `hello` has nothing to
/// store, and the token still works after a restart.
std::string sign_token(const SiteKey& key, const protocol::Player& guest);

/// The guest that `token` was signed for, if `key` signed it.
std::optional<protocol::Player> verify_token(const SiteKey& key, std::string_view token);

}  // namespace othello::accounts
