#pragma once

#include <memory>

#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>

#include "server/core/sessions.hpp"
#include "server/net/buffered_socket.hpp"

namespace othello::net {

using UpgradeRequest = boost::beast::http::request<boost::beast::http::string_body>;

/// Completes the WebSocket handshake, and joins `socket` to the runtime until either closes.
void serve_socket(const std::shared_ptr<BufferedSocket>& socket, const UpgradeRequest& request,
                  runtime::Origin origin);

}  // namespace othello::net
