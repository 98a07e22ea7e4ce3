#pragma once

#include <memory>

#include <boost/beast/http/dynamic_body.hpp>
#include <boost/beast/http/message.hpp>

#include "server/core/sessions.hpp"
#include "server/net/buffered_socket.hpp"

namespace othello::net {

/// Its body grows as the bytes come, where a string would take at once what the headers announce.
using HttpRequest = boost::beast::http::request<boost::beast::http::dynamic_body>;

/// Completes the WebSocket handshake, and joins `socket` to the runtime until either closes.
void serve_socket(const std::shared_ptr<BufferedSocket>& socket, const HttpRequest& request,
                  core::Origin origin);

}  // namespace othello::net
