#include "server/net/socket_connection.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/net/connections.hpp"
#include "server/net/socket_reader.hpp"

namespace othello::net {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace websocket = beast::websocket;
using ports::Millis;
using ports::Payload;
using ports::Urgency;

/// The stream under Beast, which shakes hands, reads and checks frames, and answers pings and closes.
///
/// Each of its writes joins the socket's queue whole, so our own frames can join between them. That spares
/// every message an asynchronous write, and lets all receivers share its bytes.
class SocketStream : public SocketReader {
 public:
  using SocketReader::SocketReader;

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    asio::post(get_executor(), beast::bind_front_handler(std::forward<Handler>(handler), beast::error_code{},
                                                         write_some(buffers)));
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    std::string bytes(asio::buffer_size(buffers), '\0');
    const std::size_t size = asio::buffer_copy(asio::buffer(bytes), buffers);
    socket_.send(std::move(bytes));
    return size;
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, beast::error_code& error) {
    error = {};
    return write_some(buffers);
  }

  /// Beast's handshake asks for a stream that could read like this, but is handed the request.
  template <class Buffers, class... Error>
  std::size_t read_some(const Buffers& /*buffers*/, Error&... /*error*/) {
    throw std::logic_error("a socket is read only by its poller");
  }

  friend void beast_close_socket(SocketStream& stream) { stream.socket_.seal(); }

  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, SocketStream& stream, Handler&& handler) {
    asio::post(stream.get_executor(),
               beast::bind_front_handler(std::forward<Handler>(handler), beast::error_code{}));
  }
};

enum class Opcode : std::uint8_t { text = 1, close = 8, ping = 9 };

constexpr int ping_seconds = 10;
/// Requests that are read while a `hello` is still being checked.
constexpr std::size_t most_behind_hello = 8;
/// A longer one is slow enough to parse that many of them would hold up the loop, so it waits for its turn.
constexpr std::size_t largest_quick_message = 1024;
/// A connection over its rate gets this many refusals a tick, and so a small share of the loop.
constexpr int refusals_a_tick = 64;

class SocketConnection final : public BufferedSocket::Owner,
                               public ports::Peer,
                               public std::enable_shared_from_this<SocketConnection> {
 public:
  explicit SocketConnection(std::shared_ptr<BufferedSocket> socket)
      : socket_(std::move(socket)), stream_(*socket_) {}

  void start(const HttpRequest& request, core::Origin origin) {
    stream_.read_message_max(socket_->connections().limits().message_bytes);
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(beast::http::field::server, "othello"); }));
    beast::error_code error;
    stream_.accept(request, error);
    if (error) {
      socket_->finish();
      return;
    }
    stream_.control_callback(
        [this](websocket::frame_type kind, beast::string_view payload) { on_control(kind, payload); });
    socket_->set_owner(weak_from_this());
    session_ = socket_->connections().runtime().open(*this, std::move(origin));
    // Connections that came together are not pinged together ever after.
    next_ping_ = 1 + static_cast<int>(session_->number / 20 % ping_seconds);
    read();
  }

  void send(Payload payload, Urgency urgency) override {
    send_frame(Opcode::text, std::move(payload), urgency);
  }
  void expel() override { close(websocket::close_code::policy_error, "no longer admitted"); }

  Millis lag() const override { return std::chrono::floor<Millis>(round_trip_.value_or(ports::Duration{})); }

 private:
  void send_frame(Opcode opcode, Payload payload, Urgency urgency) {
    // Nothing may follow a close frame that Beast has sent.
    if (!stream_.is_open()) return;
    const std::size_t size = payload->size();
    // The length stands in the second byte, or else a marker there says that 2 or 8 more hold it.
    std::size_t marker = size;
    std::size_t extra = 0;
    if (size >= 126) {
      marker = size <= 0xffff ? 126 : 127;
      extra = size <= 0xffff ? 2 : 8;
    }
    std::array<char, 10> header{static_cast<char>(0x80U | static_cast<unsigned>(opcode)),
                                static_cast<char>(marker)};
    for (std::size_t byte = 0; byte < extra; ++byte)
      header[2 + byte] = static_cast<char>(size >> (8 * (extra - 1 - byte)));
    socket_->send({header.data(), 2 + extra}, std::move(payload), urgency);
  }

  /// Beast would make room for a whole packet, which an idle connection would hold for nothing.
  void read() {
    stream_.async_read_some(asio::buffer(start_),
                            [self = shared_from_this()](beast::error_code error, std::size_t size) {
                              self->start_size_ = size;
                              if (error || self->stream_.is_message_done()) return self->on_read(error);
                              self->read_rest();
                            });
  }

  void read_rest() {
    buffer_.commit(asio::buffer_copy(buffer_.prepare(start_size_), asio::buffer(start_)));
    stream_.async_read(
        buffer_, [self = shared_from_this()](beast::error_code error, std::size_t) { self->on_read(error); });
  }

  void on_read(beast::error_code error) {
    if (error || socket_->is_sealed()) {
      socket_->finish();
      socket_->connections().runtime().close(*session_);
      return;
    }
    silent_seconds_ = 0;
    if (buffer_.size() <= largest_quick_message) {
      deliver();
    } else {
      socket_->connections().runtime().in_turn(
          *session_, [self = shared_from_this()](ports::Moment /*now*/) { self->deliver(); });
    }
  }

  void deliver() {
    runtime::Runtime& runtime = socket_->connections().runtime();
    const std::string_view text =
        buffer_.size() == 0
            ? std::string_view(start_.data(), start_size_)
            : std::string_view(static_cast<const char*>(buffer_.data().data()), buffer_.size());
    const bool is_within_rate =
        !socket_->connections().is_reading() ||
        (stream_.got_text() ? runtime.receive(session_, text) : runtime.receive_binary(session_));
    buffer_.clear();
    buffer_.shrink_to_fit();
    // The first round trip is measured at once, before any clock can run.
    if (pings_ == 0) ping();

    read_on(!is_within_rate && ++refusals_ % refusals_a_tick == 0);
  }

  /// What is not read waits in the client's own buffers, and costs the server nothing.
  void read_on(bool must_rest) {
    const auto& held = session_->behind_hello;
    if (!must_rest && (!held || held->size() < most_behind_hello)) {
      read();
      return;
    }
    const auto rest =
        std::make_shared<asio::steady_timer>(stream_.get_executor(), runtime::Runtime::tick_interval);
    rest->async_wait(
        [self = shared_from_this(), rest](beast::error_code) { self->read_on(/*must_rest=*/false); });
  }

  void ping() {
    ping_sent_ = std::chrono::steady_clock::now();
    send_frame(Opcode::ping, std::make_shared<const std::string>(std::to_string(++pings_)), Urgency::prompt);
  }

  void on_control(websocket::frame_type kind, std::string_view payload) {
    silent_seconds_ = 0;
    if (kind != websocket::frame_type::pong || !ping_sent_ || payload != std::to_string(pings_)) return;
    const auto sample = std::chrono::steady_clock::now() - *ping_sent_;
    round_trip_ = round_trip_ ? (*round_trip_ + sample) / 2 : sample;
    ping_sent_.reset();
  }

  /// Seconds are counted rather than read from a clock, so a stall of the server times nobody out.
  void on_second() override {
    const core::Limits& limits = socket_->connections().limits();
    if (std::chrono::seconds(++silent_seconds_) > limits.silence) {
      socket_->close();
    } else if (!session_->player && std::chrono::seconds(++unknown_seconds_) > limits.hello) {
      close(websocket::close_code::policy_error, "no hello in time");
    } else if (--next_ping_ <= 0) {
      next_ping_ = std::min(ping_seconds, static_cast<int>(limits.silence.count() / 2));
      ping();
    }
  }

  void on_shutdown() override { close(websocket::close_code::service_restart, "the server is restarting"); }

  void close(std::uint16_t code, std::string_view reason) {
    std::string payload{static_cast<char>(code >> 8U), static_cast<char>(code)};
    send_frame(Opcode::close, std::make_shared<const std::string>(payload.append(reason)), Urgency::prompt);
    socket_->seal();
  }

  std::shared_ptr<BufferedSocket> socket_;
  websocket::stream<SocketStream, /*deflateSupported=*/false> stream_;
  /// A move fits whole. A longer message is gathered in `buffer_`.
  std::array<char, 128> start_{};
  std::size_t start_size_ = 0;
  beast::flat_buffer buffer_;
  std::shared_ptr<core::Session> session_;
  std::optional<ports::Instant> ping_sent_;
  std::optional<ports::Duration> round_trip_;
  unsigned pings_ = 0;
  int next_ping_ = 0;
  int silent_seconds_ = 0;
  int unknown_seconds_ = 0;
  unsigned refusals_ = 0;
};

}  // namespace

void serve_socket(const std::shared_ptr<BufferedSocket>& socket, const HttpRequest& request,
                  core::Origin origin) {
  std::make_shared<SocketConnection>(socket)->start(request, std::move(origin));
}

}  // namespace othello::net
