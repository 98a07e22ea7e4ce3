#include "server/net/http_connection.hpp"

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <limits>
#include <string_view>
#include <utility>
#include <vector>

#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <boost/url/parse.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/text/ascii.hpp"
#include "server/net/connections.hpp"
#include "server/net/socket_connection.hpp"
#include "server/net/socket_reader.hpp"
#include "server/runtime/services.hpp"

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
std::size_t largest_unparsed(const core::Limits& limits) {
  return (2 * static_cast<std::size_t>(limits.http_header_bytes)) + limits.http_body_bytes;
}

bool names_loopback(std::string_view host) {
  const auto endpoint = Endpoint::parse(host);
  return endpoint ? endpoint->is_loopback() : Endpoint{std::string(host)}.is_loopback();
}

/// Moves the host of an absolute target, which proxies may send, to its header. False if the request does not
/// name exactly one host where it must.
bool settle_host(HttpRequest& request) {
  const std::size_t hosts = request.count(http::field::host);
  if (hosts > 1 || (hosts == 0 && request.version() >= 11)) return false;
  const std::string target(request.target());
  // The query may have characters that a URL may not.
  const std::string_view before_query = std::string_view(target).substr(0, target.find('?'));
  const auto url = boost::urls::parse_absolute_uri(before_query);
  if (!url || !url->has_authority()) return true;
  request.set(http::field::host, std::string_view(url->encoded_host_and_port()));
  request.target(fmt::format("{}{}",
                             url->encoded_path().empty() ? "/" : std::string_view(url->encoded_path()),
                             target.substr(before_query.size())));
  return true;
}

bool came_over_tls(const HttpRequest& request) {
  std::string_view scheme = request["X-Forwarded-Proto"];
  std::string_view forwarded = request[http::field::forwarded];
  std::string first = lower_case(take_until(forwarded, ','));
  std::erase(first, '"');
  return lower_case(trimmed(take_until(scheme, ','))) == "https" ||
         first.find("proto=https") != std::string::npos;
}

/// The page sends its token in a header of its own, which leaves Authorization to a proxy's login.
std::optional<std::string> token_in(const HttpRequest& request) {
  if (const auto own = request.find("Othello-Token"); own != request.end()) return std::string(own->value());
  std::string_view credentials = request[http::field::authorization];
  if (lower_case(take_until(credentials, ' ')) != "bearer") return std::nullopt;
  return std::string(trimmed(credentials));
}

bool takes(const Route& route, http::verb method) {
  if (route.method == Route::Method::post) return method == http::verb::post;
  return method == http::verb::get || method == http::verb::head;
}

/// The route for that method, or else any other at the same path.
const Route& route_to(const Routes& routes, std::string_view path, http::verb method) {
  const Route& first =
      *std::ranges::find_if(routes, [&](const Route& route) { return route.match(path).has_value(); });
  const auto exact = std::ranges::find_if(
      routes, [&](const Route& route) { return route.pattern == first.pattern && takes(route, method); });
  return exact == routes.end() ? first : *exact;
}

Response wrong_method(const Routes& routes, std::string_view pattern) {
  std::vector<std::string_view> methods;
  for (const Route& route : routes) {
    if (route.pattern == pattern)
      methods.emplace_back(route.method == Route::Method::get ? "GET, HEAD" : "POST");
  }
  const std::string allowed = fmt::format("{}", fmt::join(methods, ", "));
  Response response{.status = 405, .body = "This address takes only " + allowed + ".\n"};
  if (pattern.starts_with("/api/")) response = refusal_response(why::wrong_method(allowed), 405);
  response.headers.emplace_back("Allow", allowed);
  return response;
}

/// Takes one request at a time through these steps: headers, rate, gate, method, token, body, handler, reply.
class HttpConnection final : public BufferedSocket::Owner,
                             public std::enable_shared_from_this<HttpConnection> {
 public:
  HttpConnection(std::shared_ptr<BufferedSocket> socket, const HttpService& service)
      : socket_(std::move(socket)), service_(service), buffer_(largest_unparsed(limits())) {}

  void read_header() {
    allow(limits().handshake);
    exchange_ = std::make_unique<Exchange>();
    parser().header_limit(limits().http_header_bytes);
    // How large the body may be depends on the route.
    parser().body_limit(std::numeric_limits<std::uint64_t>::max());
    http::async_read_header(reader_, buffer_, parser(),
                            [self = shared_from_this()](beast::error_code error, std::size_t size) {
                              // Beast measures the request line and the headers apart.
                              if (!error && std::cmp_greater(size, self->limits().http_header_bytes))
                                error = http::error::header_limit;
                              if (self->goes_on(error)) self->on_header();
                            });
  }

 private:
  /// What belongs to the request at hand.
  struct Exchange {
    http::request_parser<HttpRequest::body_type> parser;
    /// Null until the headers are read.
    const Route* route = nullptr;
    std::shared_ptr<core::Client> client = std::make_shared<core::Client>();
    std::optional<protocol::PlayerId> player;
    bool has_passed_gate = false;
    /// For the part of a file that has arrived.
    core::Place import_room;
    decltype(Response::stream) stream;
  };

  Connections& connections() const { return socket_->connections(); }
  const core::Limits& limits() const { return connections().limits(); }
  http::request_parser<HttpRequest::body_type>& parser() const { return exchange_->parser; }
  const HttpRequest& request() const { return parser().get(); }
  std::string_view path() const { return request().target().substr(0, request().target().find('?')); }
  bool takes_a_file() const {
    return exchange_->route != nullptr && exchange_->route->takes == Route::Takes::file;
  }

  /// For a whole request, so that sending it a byte at a time gains nothing; or for one piece of a stream.
  void allow(std::chrono::seconds time) { time_left_ = time; }

  void on_second() override {
    if (--time_left_ >= std::chrono::seconds(0)) return;
    exchange_->client->is_gone = true;
    socket_->seal();
  }

  void on_shutdown() override { socket_->close(); }

  /// If not, the connection is closing.
  bool goes_on(beast::error_code error) {
    if (!error && !socket_->is_sealed()) return true;
    if (error == http::error::body_limit && takes_a_file()) {
      turn_away(refusal_response(why::import_too_large(limits().import_bytes), 413));
    } else if (error.category() == make_error_code(http::error::bad_method).category() &&
               error != http::error::end_of_stream) {
      turn_away(unreadable(error));
    } else {
      socket_->finish();
    }
    return false;
  }

  void on_header() {
    if (!settle_host(parser().get()))
      return turn_away({.status = 400, .body = "The request must have one Host header.\n"});
    const Route& route = *(exchange_->route = &route_to(service_.routes, path(), request().method()));
    socket_->set_client(client_ip());
    exchange_->client->address = socket_->client().household();

    const std::optional<Response> refusal = unless_let_in(route);
    exchange_->has_passed_gate = !refusal;
    if (const auto excess = connections().take_request(route.limit, socket_->client()))
      return turn_away(refusal_response(*excess));
    if (refusal) return turn_away(*refusal);
    if (request().method() == http::verb::options && request().count(http::field::origin) > 0)
      return reply(preflight());
    if (!takes(route, request().method())) return reply(wrong_method(service_.routes, route.pattern));
    if (const auto off =
            route.feature ? connections().runtime().site().unless_on(*route.feature) : std::nullopt)
      return reply(refusal_response(*off));

    if (needs_token(route.access)) {
      authenticate(route.access);
    } else {
      expect_body();
    }
  }

  bool needs_token(Route::Access access) const {
    using enum Route::Access;
    if (access == players || access == even_banned || (access == known && token_in(request()))) return true;
    return (access == visitors || access == known) && connections().runtime().site().is_closed;
  }

  Ip client_ip() const {
    std::string forwarded_for;
    for (auto [field, end] = request().equal_range("X-Forwarded-For"); field != end; ++field) {
      forwarded_for += (forwarded_for.empty() ? "" : ",") + std::string(field->value());
    }
    return client_address(socket_->peer(), forwarded_for, connections().trusted_proxies());
  }

  std::optional<Response> unless_let_in(const Route& route) const {
    const std::string_view host = request()[http::field::host];
    const std::string_view origin = request()[http::field::origin];
    if (route.access == Route::Access::monitors && origin.empty()) return std::nullopt;
    if (auto refusal = service_.gate.refusal(host, origin)) {
      connections().report_refusal(refusal->body);
      return refusal;
    }
    if (route.access == Route::Access::own_pages && !service_.gate.is_own(host, origin))
      return Response{.status = 403, .body = "This address is for the site's own pages.\n"};
    return std::nullopt;
  }

  /// It comes before the body, so that strangers cannot use up a closed site's room for imports.
  void authenticate(Route::Access access) {
    runtime::Runtime& runtime = connections().runtime();
    const auto token = token_in(request());
    if (!token)
      return reply(refusal_response(runtime.site().is_closed ? why::token_required_when_closed()
                                                             : why::token_required()));

    const auto next = [self = shared_from_this()](const Outcome<services::SignIn::Bearer>& bearer,
                                                  core::Moment /*now*/) {
      if (!self->goes_on({})) return;
      if (!bearer) return self->reply(refusal_response(bearer.error()));
      self->exchange_->player = bearer->account.id;
      self->exchange_->client->id = bearer->account.id.value();
      self->expect_body();
    };
    runtime.services().sign_in.authenticate(*token, {exchange_->client, /*only_asks=*/true}, runtime.enter(),
                                            next, access == Route::Access::even_banned);
  }

  void expect_body() {
    if (parser().is_done()) return answer();
    const std::uint64_t largest = takes_a_file() ? limits().import_bytes : limits().http_body_bytes;
    const std::uint64_t announced = parser().content_length().value_or(0);
    if (announced > largest && !goes_on(http::error::body_limit)) return;
    // This only spares the client an upload that would be refused. Room is held for bytes that have really
    // come.
    if (!make_room(announced)) return;
    exchange_->import_room.reset();

    if (takes_a_file()) {
      allow(limits().import_time);
      buffer_.reserve(buffer_.max_size());
    }
    if (beast::iequals(request()[http::field::expect], "100-continue"))
      socket_->send("HTTP/1.1 100 Continue\r\n\r\n");
    parser().body_limit(largest);
    parser().eager(true);
    read_body();
  }

  void read_body() {
    http::async_read_some(reader_, buffer_, parser(),
                          [self = shared_from_this()](beast::error_code error, std::size_t /*size*/) {
                            if (!self->goes_on(error) || !self->make_room(self->request().body().size()))
                              return;
                            if (self->parser().is_done()) {
                              self->answer();
                            } else {
                              self->read_body();
                            }
                          });
  }

  /// If there is none for a body of that size, the connection is closing.
  bool make_room(std::size_t bytes) {
    if (!takes_a_file() || std::cmp_less_equal(bytes, limits().message_bytes)) return true;
    exchange_->import_room.reset();
    exchange_->import_room = connections().take_import_room(socket_->client(), bytes);
    if (!exchange_->import_room)
      turn_away(refusal_response(why::imports_busy().after(std::chrono::seconds(5))));
    return exchange_->import_room != nullptr;
  }

  void answer() {
    const Route& route = *exchange_->route;
    if (route.takes == Route::Takes::websocket && request().method() == http::verb::get &&
        beast::websocket::is_upgrade(request()))
      return upgrade();

    std::string_view query = request().target();
    take_until(query, '?');
    Request plain{.rest = std::string(route.match(path()).value_or("")),
                  .query = std::string(query),
                  .host = request()[http::field::host],
                  .is_secure = came_over_tls(request()),
                  .accept_encoding = request()[http::field::accept_encoding],
                  .accept_language = request()[http::field::accept_language],
                  .if_none_match = request()[http::field::if_none_match],
                  .origin = request()[http::field::origin],
                  .cookie = request()[http::field::cookie],
                  .body = beast::buffers_to_string(std::exchange(parser().get().body(), {}).data()),
                  .client = exchange_->client,
                  .player = exchange_->player};
    route.handle(std::move(plain),
                 [self = shared_from_this()](Response response) { self->reply(std::move(response)); });
  }

  void upgrade() {
    if (const auto refusal = connections().count_against_client(*socket_))
      return turn_away(refusal_response(*refusal));
    core::Origin origin{.address = socket_->client().household(),
                        .device = device_of(request()[http::field::user_agent])};
    if (socket_->client().is_loopback() && names_loopback(request()[http::field::host]))
      origin.site_url = service_.local_network_url;
    serve_socket(socket_, request(), std::move(origin));
  }

  void turn_away(Response response) { reply(std::move(response), /*may_keep_alive=*/false); }

  void reply(Response response, bool may_keep_alive = true) {
    const bool with_body = request().method() != http::verb::head;
    if (exchange_->has_passed_gate && path().starts_with("/api/"))
      share_with(request()[http::field::origin], response);
    if (response.stream && with_body) {
      if (is_chunked()) response.headers.emplace_back("Transfer-Encoding", "chunked");
      socket_->send(serialise(response, /*keep_alive=*/false, with_body));
      exchange_->stream = std::move(response.stream);
      send_next_piece();
      return;
    }
    const bool keep_alive =
        may_keep_alive && parser().is_done() && request().keep_alive() && !socket_->is_sealed();
    socket_->send(serialise(response, keep_alive, with_body));
    if (!keep_alive) return socket_->finish();
    // A client that sends requests and reads nothing gets to hold one response.
    allow(limits().handshake);
    socket_->when_written([self = shared_from_this()] { self->await_request(); });
  }

  /// A load balancer that finds its idle connection closed answers 502, so it should be the one to close it.
  void await_request() {
    if (buffer_.size() > 0) return read_header();
    exchange_ = std::make_unique<Exchange>();
    buffer_.shrink_to_fit();
    allow(connections().is_crowded(*socket_) ? std::min(limits().handshake, limits().idle) : limits().idle);
    socket_->read({}, [self = shared_from_this()](beast::error_code error, std::size_t /*size*/) {
      if (self->goes_on(error)) self->read_header();
    });
  }

  /// HTTP/1.0 has no chunks, and ends a stream by closing.
  bool is_chunked() const { return request().version() >= 11; }

  /// The reader sets the pace, so a stream holds one piece in memory.
  void send_next_piece() {
    allow(limits().silence);
    exchange_->stream([self = shared_from_this()](const Outcome<std::string>& piece, core::Moment /*now*/) {
      if (piece)
        self->socket_->send(self->is_chunked() ? fmt::format("{:x}\r\n{}\r\n", piece->size(), *piece)
                                               : *piece);
      if (piece && !piece->empty()) {
        self->socket_->when_written([self] { self->send_next_piece(); });
      } else {
        self->socket_->finish();
      }
    });
  }

  std::shared_ptr<BufferedSocket> socket_;
  SocketReader reader_{*socket_};
  const HttpService& service_;
  beast::flat_buffer buffer_;
  std::unique_ptr<Exchange> exchange_;
  std::chrono::seconds time_left_{};
};

}  // namespace

void serve_http(const std::shared_ptr<BufferedSocket>& socket, const HttpService& service) {
  const auto connection = std::make_shared<HttpConnection>(socket, service);
  socket->set_owner(connection);
  connection->read_header();
}

}  // namespace othello::net
