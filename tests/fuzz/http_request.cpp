#include <array>
#include <string>
#include <tuple>

#include "server/net/address.hpp"
#include "server/net/assets.hpp"
#include "server/net/gate.hpp"
#include "server/net/identity_cookie.hpp"
#include "server/push/crypto.hpp"
#include "server/push/endpoint.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

using namespace othello;

void require_sound_headers(const net::Response& response) {
  for (const auto& [name, value] : response.headers)
    require(value.find_first_of("\r\n") == std::string::npos);
}

}  // namespace

/// What the server reads of a request once Beast has parsed it, and of a browser's subscription.
void fuzz(std::string_view input) {
  const std::string text(input);
  const net::Request request{.query = text,
                             .host = "localhost",
                             .accept_encoding = text,
                             .if_none_match = text,
                             .cookie = text,
                             .body = text};
  require_sound_headers(net::recall_identity(request));
  require_sound_headers(net::keep_identity(request));
  require_sound_headers(net::serve_asset("/index.html", request));
  net::serve_asset(input, request);
  net::site_address(std::nullopt, {.host = text});
  net::device_of(input);
  std::ignore = net::parameters_of(input, {"a", "b"});
  std::ignore = net::decoded(input);

  static const net::Gate gate("https://a.example", {"http://b.example:3000"});
  gate.refusal(input, "");
  gate.is_own(input, "http://" + text);
  if (!input.empty() && !gate.refusal("a.example", input)) require(input.find("://") != std::string::npos);
  const std::array everyone{net::Network{{}, 0}};
  net::client_address({}, input, everyone);

  if (const auto endpoint = push::endpoint_of("https://a.push.apple.com" + text, {}))
    require(endpoint->port == 443 && endpoint->host.ends_with(".com") &&
            endpoint->target.find_first_of(" \r\n") == std::string::npos);
  if (const auto bytes = push::from_base64url(input)) push::Key::from_point(*bytes);
}
