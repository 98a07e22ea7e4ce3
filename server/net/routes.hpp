#pragma once

#include "server/net/connections.hpp"
#include "server/net/metrics.hpp"
#include "server/net/pages.hpp"
#include "server/net/route.hpp"

namespace othello::net {

/// The browser client, the API and the health checks. `runtime` must outlive them.
Routes site_routes(runtime::Runtime& runtime, const Pages& pages);

Routes metrics_routes(const Metrics& metrics, const Connections& connections);

}  // namespace othello::net
