#pragma once

#include "protocol/values.hpp"
#include "server/net/http.hpp"
#include "server/net/record_routes.hpp"
#include "server/runtime/runtime.hpp"

namespace othello::net {

/// The browser client, the API and the health checks. `runtime` must outlive them.
Routes site_routes(runtime::Runtime& runtime, Offload offload);

/// Keeps strangers from using up a closed site's room for imports.
Admission site_admission(runtime::Runtime& runtime);

/// The protocol's error object, by default with the HTTP status that fits its code.
Response refusal_response(const protocol::Refusal& refusal, std::optional<int> status = std::nullopt);

}  // namespace othello::net
