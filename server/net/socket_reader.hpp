#pragma once

#include <boost/beast/core/buffers_prefix.hpp>

#include "server/net/buffered_socket.hpp"

namespace othello::net {

/// A `BufferedSocket` as the stream from which Beast reads.
class SocketReader {
 public:
  using executor_type = Executor;

  explicit SocketReader(BufferedSocket& socket) : socket_(socket) {}

  Executor get_executor() { return socket_.executor(); }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    socket_.read(boost::beast::buffers_front(buffers), std::forward<Handler>(handler));
  }

 protected:
  BufferedSocket& socket_;
};

}  // namespace othello::net
