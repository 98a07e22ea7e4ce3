#include "server/net/http_connection.hpp"

#include <limits>
#include <utility>

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "server/net/connections.hpp"
#include "server/net/identity_cookie.hpp"
#include "server/net/routes.hpp"
#include "server/net/socket_connection.hpp"

namespace othello::net {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;

Response unreadable(beast::error_code error) {
  if (error == http::error::header_limit)
    return {.status = 431, .body = "The request's headers are too large.\n"};
  if (error == http::error::body_limit || error == http::error::buffer_overflow)
    return {.status = 413, .body = "The request's body is too large.\n"};
  return {.status = 400, .body = "That is not an HTTP request. This port does not speak TLS.\n"};
}

/// Beast's own limits leave out the framing of a chunked body, which a client could make endless.
std::size_t largest_unparsed(const runtime::Limits& limits) {
  return (2 * static_cast<std::size_t>(limits.http_header_bytes)) + limits.http_body_bytes;
}

std::string_view path_of(const UpgradeRequest& request) {
  const std::string_view target = request.target();
  return target.substr(0, target.find('?'));
}

bool names_loopback(std::string_view host) {
  const auto endpoint = Endpoint::parse(host);
  return endpoint ? endpoint->is_loopback() : Endpoint{std::string(host)}.is_loopback();
}

class HttpConnection final : public BufferedSocket::Owner,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(std::shared_ptr<BufferedSocket> socket, const Service& service)
      : socket_(std::move(socket)),
        service_(service),
        buffer_(largest_unparsed(socket_->connections().limits())) {}

  void read() {
    allow(limits().handshake);
    import_slot_.reset();
    is_admitted_ = false;
    parser_ = std::make_unique<http::request_parser<http::string_body>>();
    parser_->header_limit(limits().http_header_bytes);
    // How large the body may be depends on the route.
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    http::async_read_header(socket_->tcp(), buffer_, *parser_,
                            [self = shared_from_this()](beast::error_code error, std::size_t size) {
                              // Beast measures the request line and the headers apart.
                              if (!error && std::cmp_greater(size, self->limits().http_header_bytes))
                                error = http::error::header_limit;
                              if (self->goes_on(error)) self->on_header(self->parser_->get());
                            });
  }

 private:
  const runtime::Limits& limits() const { return socket_->connections().limits(); }

  /// For a whole request, so that sending it a byte at a time gains nothing; or for one piece of a stream.
  void allow(std::chrono::seconds time) { time_left_ = time; }

  void on_second() override {
    if (--time_left_ < std::chrono::seconds(0)) socket_->seal();
  }

  void on_shutdown() override { socket_->close(); }

  bool is_import() const { return service_.is_site && path_of(parser_->get()).starts_with(import_path); }

  /// If not, the connection is closing.
  bool goes_on(beast::error_code error) {
    if (!error && !socket_->is_sealed()) return true;
    if (error == http::error::body_limit && is_import()) {
      reply(refusal_response(why::import_too_large(limits().import_bytes), 413), /*keep_alive=*/false);
    } else if (error.category() == make_error_code(http::error::bad_method).category() &&
               error != http::error::end_of_stream) {
      reply(unreadable(error), /*keep_alive=*/false);
    } else {
      socket_->finish();
    }
    return false;
  }

  std::optional<Response> unless_admitted(const UpgradeRequest& request) {
    if (!service_.is_site) return std::nullopt;
    const std::string_view host = request[http::field::host];
    const std::string_view origin = request[http::field::origin];
    const std::string_view path = path_of(request);
    // A load balancer's checks come under any name.
    const bool is_check = (path == "/healthz" || path == "/readyz") && origin.empty();
    std::optional<Response> refusal = is_check ? std::nullopt : service_.gate.refusal(host, origin);
    if (refusal) socket_->connections().report_refusal(refusal->body);
    if (!refusal && path == identity_path && !service_.gate.is_own(host, origin))
      refusal = {.status = 403, .body = "This address is for the site's own pages.\n"};
    is_admitted_ = !refusal;
    const auto excess = socket_->connections().take_request(client_of(request));
    return excess ? refusal_response(*excess) : refusal;
  }

  void on_header(const UpgradeRequest& request) {
    if (const auto refusal = unless_admitted(request)) {
      reply(*refusal, /*keep_alive=*/false, request.method() != http::verb::head);
    } else if (parser_->is_done()) {
      answer(request);
    } else {
      expect_body(request);
    }
  }

  std::uint64_t largest_body() const {
    return is_import() ? limits().import_bytes : limits().http_body_bytes;
  }

  void expect_body(const UpgradeRequest& request) {
    const std::uint64_t size = parser_->content_length().value_or(largest_body());
    if (size > largest_body() && !goes_on(http::error::body_limit)) return;
    if (!is_import() || std::cmp_less_equal(size, limits().message_bytes)) {
      read_body();
      return;
    }
    service_.admission(request[http::field::authorization],
                       [self = shared_from_this()](const std::optional<Response>& refusal) {
                         if (!self->goes_on({})) return;
                         refusal ? self->reply(*refusal, /*keep_alive=*/false) : self->read_large_body();
                       });
  }

  void read_large_body() {
    import_slot_ = socket_->connections().take_import_slot();
    if (!import_slot_) {
      reply(refusal_response(why::imports_busy().after(std::chrono::seconds(5))),
            /*keep_alive=*/false);
      return;
    }
    allow(limits().import_time);
    buffer_.reserve(buffer_.max_size());
    read_body();
  }

  void read_body() {
    if (beast::iequals(parser_->get()[http::field::expect], "100-continue"))
      socket_->send("HTTP/1.1 100 Continue\r\n\r\n");
    parser_->body_limit(largest_body());
    http::async_read(socket_->tcp(), buffer_, *parser_,
                     [self = shared_from_this()](beast::error_code error, std::size_t /*size*/) {
                       if (self->goes_on(error)) self->answer(self->parser_->get());
                     });
  }

  Ip client_of(const UpgradeRequest& request) const {
    std::string forwarded_for;
    for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
      forwarded_for += (forwarded_for.empty() ? "" : ",") + std::string(field->value());
    }
    return client_address(socket_->peer(), forwarded_for, socket_->connections().trusted_proxies());
  }

  void answer(const UpgradeRequest& request) {
    const bool keep_alive = request.keep_alive();
    const bool with_body = request.method() != http::verb::head;
    std::string_view query = request.target();
    const std::string_view path = take_until(query, '?');

    const bool is_post = request.method() == http::verb::post;
    const bool may_post = is_import() || (service_.is_site && path == identity_path);
    if (is_admitted_ && request.method() == http::verb::options && request.count(http::field::origin) > 0) {
      reply(preflight(), keep_alive);
    } else if (is_post ? !may_post : is_import() || (with_body && request.method() != http::verb::get)) {
      const std::string allowed = is_import() ? "POST" : "GET, HEAD";
      reply({.status = 405,
             .body = "This address takes only " + allowed + ".\n",
             .headers = {{"Allow", allowed}}},
            keep_alive, with_body);
    } else if (service_.is_site && path == "/ws" && beast::websocket::is_upgrade(request)) {
      upgrade(request, client_of(request));
    } else {
      const Request plain{.path = std::string(path),
                          .query = std::string(query),
                          .host = request[http::field::host],
                          .accept_encoding = request[http::field::accept_encoding],
                          .if_none_match = request[http::field::if_none_match],
                          .authorization = request[http::field::authorization],
                          .origin = request[http::field::origin],
                          .cookie = request[http::field::cookie],
                          .is_post = is_post,
                          .body = request.body()};
      service_.routes(plain, [self = shared_from_this(), keep_alive, with_body](const Response& response) {
        self->reply(response, keep_alive, with_body);
      });
    }
  }

  void upgrade(const UpgradeRequest& request, const Ip& client) {
    if (const auto refusal = socket_->connections().count_against(*socket_, client)) {
      reply(refusal_response(*refusal), /*keep_alive=*/false);
      return;
    }
    runtime::Origin origin{.address = client.household()};
    if (client.is_loopback() && names_loopback(request[http::field::host]))
      origin.site_url = service_.local_network_url;
    serve_socket(socket_, request, std::move(origin));
  }

  void reply(Response response, bool keep_alive, bool with_body = true) {
    if (is_admitted_ && path_of(parser_->get()).starts_with("/api/"))
      share_with(parser_->get()[http::field::origin], response);
    if (!response.stream || !with_body) {
      socket_->send(serialise(response, keep_alive, with_body));
      keep_alive ? read() : socket_->finish();
      return;
    }
    // HTTP/1.0 has no chunks, and ends a stream by closing.
    is_chunked_ = parser_->get().version() >= 11;
    if (is_chunked_) response.headers.emplace_back("Transfer-Encoding", "chunked");
    socket_->send(serialise(response, /*keep_alive=*/false, with_body));
    stream_ = std::move(response.stream);
    send_next_piece();
  }

  /// The reader sets the pace, so a stream holds one piece in memory.
  void send_next_piece() {
    allow(limits().silence);
    stream_([self = shared_from_this()](const std::optional<std::string>& piece) {
      if (piece)
        self->socket_->send(self->is_chunked_ ? fmt::format("{:x}\r\n{}\r\n", piece->size(), *piece)
                                              : *piece);
      if (piece && !piece->empty()) {
        self->socket_->when_written([self] { self->send_next_piece(); });
      } else {
        self->socket_->finish();
      }
    });
  }

  std::shared_ptr<BufferedSocket> socket_;
  const Service& service_;
  beast::flat_buffer buffer_;
  std::unique_ptr<http::request_parser<http::string_body>> parser_;
  std::chrono::seconds time_left_{};
  std::shared_ptr<void> import_slot_;
  decltype(Response::stream) stream_;
  bool is_chunked_ = false;
  /// By the gate, for the request at hand.
  bool is_admitted_ = false;
};

}  // namespace

void serve_http(const std::shared_ptr<BufferedSocket>& socket, const Service& service) {
  const auto connection = std::make_shared<HttpConnection>(socket, service);
  socket->set_owner(connection);
  connection->read();
}

}  // namespace othello::net
