#include "clients/cli/connection/link.hpp"

#include <deque>

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/ssl.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/stream.hpp>
#include <fmt/format.h>
#include <openssl/x509v3.h>

namespace othello::cli {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using beast::error_code;

constexpr std::chrono::seconds patience{8};
/// The server pings every 10 seconds.
constexpr std::chrono::seconds longest_silence{25};

/// A TCP connection with TLS or without, as one type, so that Beast is compiled once.
class Stream {
 public:
  using executor_type = tcp::socket::executor_type;

  Stream(asio::io_context& context, const Destination& destination)
      : context_(context), address_(destination.address), socket_(context) {
    error_code error;
    const auto endpoints = tcp::resolver(context).resolve(address_.host, std::to_string(address_.port),
                                                          tcp::resolver::numeric_service, error);
    if (error) fail("there is no such host");
    error = complete([&](auto done) { asio::async_connect(socket_, endpoints, done); });
    if (error == asio::error::connection_refused) fail("connection refused; is the server running?");
    if (error) fail(error.message());
    socket_.set_option(tcp::no_delay(true));
    if (address_.is_secure) secure(destination.ca_file);
  }

  executor_type get_executor() { return socket_.get_executor(); }
  int descriptor() { return socket_.native_handle(); }

  /// Runs one asynchronous operation to its end, or for as long as `patience`.
  template <class Start>
  error_code complete(Start start) {
    std::optional<error_code> outcome;
    start([&outcome](error_code error, const auto&... /*results*/) { outcome = error; });
    const auto deadline = std::chrono::steady_clock::now() + patience;
    context_.restart();
    while (!outcome && context_.run_one_until(deadline) > 0) {
    }
    if (!outcome) fail("no answer in time");
    return *outcome;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw LinkError(fmt::format("cannot reach {}: {}", address_.url(), cause));
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    tls_ ? tls_->async_read_some(buffers, std::forward<Handler>(handler))
         : socket_.async_read_some(buffers, std::forward<Handler>(handler));
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    tls_ ? tls_->async_write_some(buffers, std::forward<Handler>(handler))
         : socket_.async_write_some(buffers, std::forward<Handler>(handler));
  }

  friend void beast_close_socket(Stream& stream) {
    error_code ignored;
    std::ignore = stream.socket_.close(ignored);
  }

  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, Stream& stream, Handler&& handler) {
    asio::post(stream.get_executor(),
               beast::bind_front_handler(std::forward<Handler>(handler), error_code{}));
  }

 private:
  void secure(const std::string& ca_file) {
    asio::ssl::context& trust = trust_.emplace(asio::ssl::context::tls_client);
    trust.set_default_verify_paths();
    trust.set_verify_mode(asio::ssl::verify_peer);
    error_code error;
    if (!ca_file.empty() && trust.load_verify_file(ca_file, error)) {
      throw UsageError(fmt::format("--ca-file {} holds no PEM certificate", ca_file));
    }

    auto& tls = tls_.emplace(socket_, trust);
    SSL* session = tls.native_handle();
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(session), address_.host.c_str()) != 1) {
      if (SSL_set1_host(session, address_.host.c_str()) != 1) fail("its name cannot be checked");
      SSL_ctrl(session, SSL_CTRL_SET_TLSEXT_HOSTNAME, TLSEXT_NAMETYPE_host_name, address_.host.data());
    }
    error = complete([&](auto done) { tls.async_handshake(asio::ssl::stream_base::client, done); });
    const long verdict = SSL_get_verify_result(session);
    if (verdict == X509_V_ERR_HOSTNAME_MISMATCH || verdict == X509_V_ERR_IP_ADDRESS_MISMATCH) {
      fail("its certificate is for another name");
    }
    if (verdict != X509_V_OK) {
      fail(fmt::format("its certificate is not trusted ({}); --ca-file adds trust",
                       X509_verify_cert_error_string(verdict)));
    }
    if (error) fail(fmt::format("TLS failed ({}); does it speak plain http?", error.message()));
  }

  asio::io_context& context_;
  Address address_;
  tcp::socket socket_;
  std::optional<asio::ssl::context> trust_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
};

std::string not_upgraded(const websocket::response_type& response) {
  const unsigned status = response.result_int();
  if (status == 429) return "it has too many connections from this address";
  if (status == 421) return unknown_name;
  if (status >= 500) return fmt::format("it is not available just now (HTTP {})", status);
  if (status / 100 == 3) return "it redirects elsewhere; try https://";
  return fmt::format("it is not an Othello server (HTTP {})", status);
}

}  // namespace

class Link::Socket {
 public:
  explicit Socket(const Destination& destination) : stream_(context_, destination) {
    const std::string host = destination.address.authority();
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::request_type& request) { request.set(http::field::user_agent, "othello/1"); }));
    websocket::response_type response;
    const error_code error = stream_.next_layer().complete(
        [&](auto done) { stream_.async_handshake(response, host, "/ws", done); });
    if (error)
      stream_.next_layer().fail(error == websocket::error::upgrade_declined ? not_upgraded(response)
                                                                            : error.message());
    stream_.set_option(websocket::stream_base::timeout{patience, longest_silence, /*keep_alive_pings=*/true});
    read();
  }

  void send(std::string message) {
    outbox_.push_back(std::move(message));
    if (outbox_.size() == 1) write();
    run();
  }

  std::optional<std::string> receive() {
    run();
    if (inbox_.empty() && loss_) throw LinkError(*loss_);
    if (inbox_.empty()) return std::nullopt;
    std::string message = std::move(inbox_.front());
    inbox_.pop_front();
    return message;
  }

  int descriptor() { return stream_.next_layer().descriptor(); }

 private:
  void run() {
    context_.restart();
    context_.poll();
  }

  void read() {
    stream_.async_read(buffer_, [this](error_code error, std::size_t size) {
      if (error) {
        const bool is_restart = stream_.reason().code == websocket::close_code::service_restart;
        loss_ = is_restart ? "the server is restarting" : "the connection was lost";
        return;
      }
      inbox_.emplace_back(static_cast<const char*>(buffer_.data().data()), size);
      buffer_.clear();
      read();
    });
  }

  /// A failed write shows as a failed read.
  void write() {
    stream_.async_write(asio::buffer(outbox_.front()), [this](error_code error, std::size_t /*size*/) {
      outbox_.pop_front();
      if (!error && !outbox_.empty()) write();
    });
  }

  asio::io_context context_{1};
  websocket::stream<Stream, /*deflateSupported=*/false> stream_;
  beast::flat_buffer buffer_;
  std::deque<std::string> inbox_;
  std::deque<std::string> outbox_;
  std::optional<std::string> loss_;
};

Link::Link(const Destination& destination) : socket_(std::make_unique<Socket>(destination)) {
  destination.on_reached();
}

Link::~Link() = default;

void Link::send(std::string message) {
  socket_->send(std::move(message));
}

std::optional<std::string> Link::receive() {
  return socket_->receive();
}

int Link::descriptor() const {
  return socket_->descriptor();
}

namespace {

Page exchange(const Destination& destination, http::request<http::string_body> request,
              const std::string& token, std::ostream* output) {
  asio::io_context context(1);
  Stream stream(context, destination);
  request.set(http::field::host, destination.address.authority());
  if (!token.empty()) request.set(http::field::authorization, "Bearer " + token);
  // For the links in an export: not every proxy says so.
  if (destination.address.is_secure) request.set("X-Forwarded-Proto", "https");
  request.keep_alive(false);
  request.prepare_payload();
  beast::flat_buffer buffer;
  http::response_parser<http::string_body> parser;
  if (output != nullptr) parser.body_limit(std::numeric_limits<std::uint64_t>::max());
  auto& response = parser.get();
  // A piece at a time, as each has its own time limit.
  http::request_serializer<http::string_body> serializer(request);
  error_code error;
  while (!error && !serializer.is_done())
    error = stream.complete([&](auto done) { http::async_write_some(stream, serializer, done); });
  while (!error && !parser.is_done()) {
    error = stream.complete([&](auto done) { http::async_read_some(stream, buffer, parser, done); });
    if (output != nullptr && response.result_int() == 200) *output << std::exchange(response.body(), {});
  }
  if (error) stream.fail(parser.is_header_done() ? "the download broke off" : error.message());
  if (response.result_int() == 200) destination.on_reached();
  return {response.result_int(), std::move(response.body())};
}

}  // namespace

Page fetch(const Destination& destination, const std::string& path, const std::string& token,
           std::ostream* output) {
  return exchange(destination, {http::verb::get, path, 11}, token, output);
}

Page post(const Destination& destination, const std::string& path, const std::string& token,
          std::string file) {
  return exchange(destination, {http::verb::post, path, 11, std::move(file)}, token, nullptr);
}

}  // namespace othello::cli
