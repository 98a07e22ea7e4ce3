#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "server/net/address.hpp"
#include "server/ports/ports.hpp"

namespace othello::net {

/// With a concrete executor, Asio need not erase its type for every operation.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;

class Connections;

/// An accepted socket and what waits to be written to it, from `accept` to `close`.
///
/// Sending only queues. The connections writes later, so that all that one event caused leaves in one system
/// call, and a reader that is too far behind is closed. Event loop only.
class BufferedSocket : public std::enable_shared_from_this<BufferedSocket> {
 public:
  /// Whatever speaks a protocol on the socket at present.
  class Owner {
   public:
    virtual ~Owner() = default;
    virtual void on_second() = 0;
    virtual void on_shutdown() = 0;
  };

  BufferedSocket(Socket socket, const Ip& peer, Connections& connections)
      : socket_(std::move(socket)), peer_(peer), connections_(connections) {}

  Socket& tcp() { return socket_; }
  const Ip& peer() const { return peer_; }
  Connections& connections() const { return connections_; }
  void set_owner(std::weak_ptr<Owner> owner) { owner_ = std::move(owner); }

  /// `prefix` has up to 10 bytes.
  void send(std::string_view prefix, runtime::Payload payload, runtime::Urgency urgency);
  void send(std::string bytes);
  /// Calls `then` once all that is queued has been written, unless the socket is sealed first.
  void when_written(std::function<void()> then);
  /// Sends nothing more. The socket closes once that is written and the peer has closed, or after a short
  /// wait.
  void seal();
  bool is_sealed() const { return is_sealed_; }
  /// For an owner with no read pending that is done: seals, and discards the input until the peer closes.
  /// Closing with input unread would reset the connection, and the peer might never see the last words.
  void finish();
  /// At once. A pending read fails.
  void close();

 private:
  friend class Connections;

  struct Chunk {
    runtime::Payload payload;
    std::array<char, 10> prefix{};
    std::uint8_t prefix_size = 0;
  };

  /// The next unwritten bytes, valid until any socket gathers again.
  std::string_view gather() const;
  void flush();
  void consume(std::size_t written);
  void on_flushed();
  void discard_input();
  void on_second();

  Socket socket_;
  Ip peer_;
  Connections& connections_;
  std::weak_ptr<Owner> owner_;

  std::vector<Chunk> queue_;
  std::function<void()> when_written_;
  /// Of the first chunk.
  std::size_t written_ = 0;
  std::size_t queued_bytes_ = 0;
  bool is_blocked_ = false;
  bool is_sealed_ = false;
  bool is_input_done_ = false;
  int lingered_seconds_ = 0;
  std::size_t discarded_ = 0;

  // The connections's books.
  std::array<bool, 2> is_scheduled_{};
  std::size_t round_ = 0;
  std::list<std::shared_ptr<BufferedSocket>>::iterator place_;
  std::optional<std::string> counted_as_;
  bool is_turned_away_ = false;
};

}  // namespace othello::net
