#pragma once

#include <stdexcept>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "server/net/connections.hpp"
#include "server/net/http_connection.hpp"

namespace othello::net {

/// One listening socket.
class Listener {
 public:
  /// Throws `std::runtime_error`, with advice, if the address cannot be bound.
  Listener(boost::asio::io_context& context, const Endpoint& wanted);

  const Endpoint& endpoint() const { return endpoint_; }
  void start(Connections& connections, HttpService service);
  /// Takes up accepting again after a failure, such as running out of descriptors.
  void tick();
  void stop();

 private:
  void accept();
  void take(Socket accepted);

  boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Executor> acceptor_;
  boost::asio::ip::tcp::endpoint peer_;
  Endpoint endpoint_;
  Connections* connections_ = nullptr;
  HttpService service_;
  bool is_resting_ = false;
  ports::Instant next_warning_;
};

}  // namespace othello::net
