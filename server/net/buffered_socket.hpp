#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "server/core/places.hpp"
#include "server/net/address.hpp"
#include "server/ports/peer.hpp"

namespace othello::net {

/// With a concrete executor, Asio need not erase its type for every operation.
using Executor = boost::asio::io_context::executor_type;
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, Executor>;

class Connections;

/// An accepted socket and what waits to be written to it, from `accept` to `close`.
///
/// Sending only queues. `Connections` writes later, so that all that one event caused leaves in one system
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

  BufferedSocket(int descriptor, const Ip& peer, Connections& connections)
      : descriptor_(descriptor), peer_(peer), client_(peer), connections_(connections) {}

  Executor executor() const;
  bool is_open() const { return descriptor_ >= 0; }
  const Ip& peer() const { return peer_; }
  /// The peer, or whoever a trusted proxy last spoke for.
  const Ip& client() const { return client_; }
  void set_client(const Ip& client) { client_ = client; }
  Connections& connections() const { return connections_; }
  void set_owner(std::weak_ptr<Owner> owner) { owner_ = std::move(owner); }

  /// Calls `handler(error, size)` later, once some bytes have come. With no room for any, it only waits for
  /// them. One read may be pending at a time.
  template <class Handler>
  void read(boost::asio::mutable_buffer into, Handler handler) {
    struct Pending final : PendingRead {
      explicit Pending(Handler&& next) : then(std::move(next)) {}
      void complete(boost::system::error_code error, std::size_t size) override { then(error, size); }
      Handler then;
    };
    start_read(into, std::make_unique<Pending>(std::move(handler)));
  }

  /// `prefix` has up to 10 bytes.
  void send(std::string_view prefix, ports::Payload payload, ports::Urgency urgency);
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
  friend class Poller;

  struct PendingRead {
    virtual ~PendingRead() = default;
    virtual void complete(boost::system::error_code error, std::size_t size) = 0;

    boost::asio::mutable_buffer into;
  };

  struct Chunk {
    ports::Payload payload;
    std::array<char, 10> prefix{};
    std::uint8_t prefix_size = 0;
    /// A whole crowd shares the payload, so it is not counted against this address.
    bool is_shared = false;

    std::size_t memory() const { return payload->capacity() + sizeof(Chunk); }
  };

  void start_read(boost::asio::mutable_buffer into, std::unique_ptr<PendingRead> read);
  /// It only takes note, and so closes no socket.
  void on_event(bool has_input, bool has_room, bool has_ended);
  void complete_read();
  void fail_read();

  /// The next unwritten bytes, valid until any socket gathers again.
  std::string_view gather() const;
  void flush();
  /// One try at writing, which may be made in the middle of anything. Its errors are left for `flush` to
  /// find.
  void write_ahead();
  /// Closes the socket if it, or all those of its address, have too much waiting.
  void check_backlog();
  void consume(std::size_t written);
  void on_flushed();
  void discard_input();
  void on_second();

  int descriptor_;
  Ip peer_;
  Ip client_;
  Connections& connections_;
  std::weak_ptr<Owner> owner_;

  std::unique_ptr<PendingRead> read_;
  /// A read may find something. With a read pending, the socket is then in the poller's queue.
  bool has_input_ = false;
  /// The end of the input has come, and no further event will say so.
  bool has_ended_ = false;

  std::vector<Chunk> queue_;
  std::function<void()> when_written_;
  /// How much of the first chunk has been written.
  std::size_t written_ = 0;
  std::size_t queued_bytes_ = 0;
  std::size_t unshared_bytes_ = 0;
  /// While the socket is blocked, it counts the unshared bytes against its address.
  core::Place backlog_;
  bool is_blocked_ = false;
  bool is_sealed_ = false;
  bool is_input_done_ = false;
  int lingered_seconds_ = 0;
  std::size_t discarded_ = 0;

  // For `Connections` alone.
  std::array<bool, 2> is_scheduled_{};
  std::size_t round_ = 0;
  std::list<std::shared_ptr<BufferedSocket>>::iterator place_;
  core::Place count_of_address_;
  bool is_turned_away_ = false;
};

}  // namespace othello::net
