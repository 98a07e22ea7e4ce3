#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/net/buffered_socket.hpp"
#include "server/net/gate.hpp"

namespace othello::net {

/// What is served at one listening address.
struct Service {
  Routes routes;
  /// Whether /ws leads to the runtime, and clients' limits apply.
  bool is_site = false;
  /// The address to put in invites for a client that came by loopback, which nobody else could use.
  std::optional<std::string> local_network_url;
  /// Of a site's imports.
  Admission admission;
  Gate gate;
};

/// Answers HTTP on `socket` until it closes or becomes a WebSocket. `service` must outlive that.
void serve_http(const std::shared_ptr<BufferedSocket>& socket, const Service& service);

}  // namespace othello::net
