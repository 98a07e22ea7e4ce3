#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/net/buffered_socket.hpp"
#include "server/net/gate.hpp"
#include "server/net/route.hpp"

namespace othello::net {

/// What is served at one listening address.
struct HttpService {
  Routes routes;
  /// Whether its connections count against the limits.
  bool is_public = false;
  /// The address to put in invites for a client that came by loopback, which nobody else could use.
  std::optional<std::string> local_network_url;
  Gate gate;
};

/// Answers HTTP on `socket` until it closes or becomes a WebSocket. `service` must outlive that.
void serve_http(const std::shared_ptr<BufferedSocket>& socket, const HttpService& service);

}  // namespace othello::net
