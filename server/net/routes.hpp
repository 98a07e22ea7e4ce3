#pragma once

#include "protocol/values.hpp"
#include "server/net/http.hpp"
#include "server/runtime/runtime.hpp"

namespace othello::net {

/// The browser client, the API and the health checks. `runtime` must outlive them.
Routes site_routes(runtime::Runtime& runtime);

/// The protocol's error object, with the HTTP status that fits its code.
Response refusal_response(const protocol::Refusal& refusal);

}  // namespace othello::net
