#include "server/net/http_connection.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/websocket/rfc6455.hpp>

#include "server/net/hub.hpp"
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

bool names_loopback(std::string_view host) {
  const auto endpoint = Endpoint::parse(host);
  return endpoint ? endpoint->is_loopback() : Endpoint{std::string(host)}.is_loopback();
}

class HttpConnection final : public Wire::Owner, public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(std::shared_ptr<Wire> wire, const Service& service)
      : wire_(std::move(wire)), service_(service), buffer_(largest_unparsed(wire_->hub().limits())) {}

  void read() {
    const runtime::Limits& limits = wire_->hub().limits();
    seconds_ = 0;
    parser_ = std::make_unique<http::request_parser<http::string_body>>();
    parser_->header_limit(limits.http_header_bytes);
    parser_->body_limit(limits.http_body_bytes);
    http::async_read(wire_->socket(), buffer_, *parser_,
                     [self = shared_from_this()](beast::error_code error, std::size_t size) {
                       self->on_read(error, size);
                     });
  }

 private:
  /// Counted for a whole request, so sending it a byte at a time gains nothing.
  void on_second() override {
    if (std::chrono::seconds(++seconds_) > wire_->hub().limits().handshake) wire_->seal();
  }

  void on_shutdown() override { wire_->close(); }

  void on_read(beast::error_code error, std::size_t size) {
    const runtime::Limits& limits = wire_->hub().limits();
    // Beast measures the request line and the headers apart.
    if (!error && size - parser_->get().body().size() > static_cast<std::size_t>(limits.http_header_bytes)) {
      error = http::error::header_limit;
    }
    if (!error && !wire_->is_sealed()) {
      answer(parser_->get());
    } else if (error.category() == make_error_code(http::error::bad_method).category() &&
               error != http::error::end_of_stream) {
      reply(unreadable(error), /*keep_alive=*/false);
    } else {
      wire_->finish();
    }
  }

  Ip client_of(const UpgradeRequest& request) const {
    std::string forwarded_for;
    for (auto [field, end] = request.equal_range("X-Forwarded-For"); field != end; ++field) {
      forwarded_for += (forwarded_for.empty() ? "" : ",") + std::string(field->value());
    }
    return client_address(wire_->peer(), forwarded_for, wire_->hub().trusted_proxies());
  }

  void answer(const UpgradeRequest& request) {
    const bool keep_alive = request.keep_alive();
    const bool with_body = request.method() != http::verb::head;
    const Ip client = client_of(request);
    const std::string_view target = request.target();
    const std::string_view path = target.substr(0, target.find('?'));

    if (const auto refusal = service_.is_site ? wire_->hub().take_request(client) : std::nullopt) {
      reply(refusal_response(*refusal), /*keep_alive=*/false, with_body);
    } else if (with_body && request.method() != http::verb::get) {
      reply({.status = 405, .body = "Only GET and HEAD are served.\n", .headers = {{"Allow", "GET, HEAD"}}},
            keep_alive);
    } else if (service_.is_site && path == "/ws" && beast::websocket::is_upgrade(request)) {
      upgrade(request, client);
    } else {
      const Request plain{std::string(path), request[http::field::host],
                          request[http::field::accept_encoding], request[http::field::if_none_match]};
      service_.routes(plain, [self = shared_from_this(), keep_alive, with_body](const Response& response) {
        self->reply(response, keep_alive, with_body);
      });
    }
  }

  void upgrade(const UpgradeRequest& request, const Ip& client) {
    if (const auto refusal = wire_->hub().count_against(*wire_, client)) {
      reply(refusal_response(*refusal), /*keep_alive=*/false);
      return;
    }
    runtime::Origin origin{.address = client.household()};
    if (client.is_loopback() && names_loopback(request[http::field::host]))
      origin.site_url = service_.local_network_url;
    serve_socket(wire_, request, std::move(origin));
  }

  void reply(const Response& response, bool keep_alive, bool with_body = true) {
    wire_->send(serialise(response, keep_alive, with_body));
    keep_alive ? read() : wire_->finish();
  }

  std::shared_ptr<Wire> wire_;
  const Service& service_;
  beast::flat_buffer buffer_;
  std::unique_ptr<http::request_parser<http::string_body>> parser_;
  int seconds_ = 0;
};

}  // namespace

void serve_http(const std::shared_ptr<Wire>& wire, const Service& service) {
  const auto connection = std::make_shared<HttpConnection>(wire, service);
  wire->set_owner(connection);
  connection->read();
}

}  // namespace othello::net
