#pragma once

#include <string_view>

#include "server/net/http.hpp"

namespace othello::net {

/// The browser client keeps a second copy of its tokens in a cookie, since Safari erases what scripts store
/// after a week without a visit. The cookie is sent to this path alone, and authorises nothing.
inline constexpr std::string_view identity_path = "/identity";

/// A GET gives what is kept. A POST keeps its body, or with none forgets. Only for the site's own pages.
Response serve_identity(const Request& request);

}  // namespace othello::net
