#pragma once

#include <string_view>

#include "server/net/http.hpp"

namespace othello::net {

/// The browser client keeps a second copy of its tokens in a cookie, since Safari erases what scripts store
/// after a week without a visit. The cookie is sent to this path alone, and authorises nothing.
inline constexpr std::string_view identity_path = "/identity";

Response recall_identity(const Request& request);
/// Keeps the request's body, or with none forgets.
Response keep_identity(const Request& request);

}  // namespace othello::net
