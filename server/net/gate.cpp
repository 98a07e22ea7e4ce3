#include "server/net/gate.hpp"

#include <algorithm>
#include <array>

#include <boost/url.hpp>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "server/net/address.hpp"

namespace othello::net {
namespace {

/// In lower case, and without the scheme's usual port, as browsers write it.
std::string plain_origin(std::string_view origin) {
  const auto parsed = boost::urls::parse_absolute_uri(origin);
  if (!parsed) return std::string(origin);
  boost::urls::url url = *parsed;
  if (url.port() == (url.scheme_id() == boost::urls::scheme::https ? "443" : "80")) url.remove_port();
  return url.normalize().buffer();
}

/// What is no address is left as it is.
std::string host_name_in(std::string_view authority) {
  const auto parsed = boost::urls::parse_authority(authority);
  std::string name =
      lower_case(parsed && !parsed->has_userinfo() ? parsed->host_address() : std::string(authority));
  if (name.ends_with('.')) name.pop_back();
  return name;
}

/// Nobody can register such a name, so no stranger can point it anywhere.
bool is_local_name(std::string_view name) {
  constexpr auto endings = std::to_array<std::string_view>(
      {".localhost", ".local", ".localdomain", ".lan", ".home", ".home.arpa", ".internal", ".test"});
  return name.find('.') == std::string_view::npos ||
         std::ranges::any_of(endings, [name](std::string_view ending) { return name.ends_with(ending); });
}

}  // namespace

Gate::Gate(const std::optional<std::string>& public_url, const std::vector<std::string>& allowed_origins)
    : own_(plain_origin(public_url.value_or(""))) {
  for (const std::string& origin : allowed_origins) others_.push_back(plain_origin(origin));
}

bool Gate::is_known(std::string_view host) const {
  const std::string name = host_name_in(host);
  const auto has_that_name = [&](const std::string& origin) {
    const auto url = boost::urls::parse_absolute_uri(origin);
    return url && host_name_in(url->encoded_authority()) == name;
  };
  return Ip::parse(name) || is_local_name(name) || has_that_name(own_) ||
         std::ranges::any_of(others_, has_that_name);
}

bool Gate::is_own(std::string_view host, std::string_view origin) const {
  const std::string given = plain_origin(origin);
  const auto is_host_by = [&](std::string_view scheme) {
    return given == plain_origin(fmt::format("{}://{}", scheme, host));
  };
  return given.empty() || given == own_ || is_host_by("http") || is_host_by("https");
}

std::optional<Response> Gate::refusal(std::string_view host, std::string_view origin) const {
  if (!is_known(host)) {
    return Response{
        .status = 421,
        .body = fmt::format("This server does not know the name {}. Whoever runs it can give the site's "
                            "address in the setting public-url (OTHELLO_PUBLIC_URL).\n",
                            quote(host_name_in(host)))};
  }
  if (is_own(host, origin) ||
      std::ranges::count(others_, "*") + std::ranges::count(others_, plain_origin(origin)) > 0)
    return std::nullopt;
  return Response{
      .status = 403,
      .body = fmt::format("Pages from {} may not use this server. Whoever runs it can name them in the "
                          "setting allowed-origins, or in public-url if that is the site's own address.\n",
                          quote(origin))};
}

void share_with(std::string_view origin, Response& response) {
  response.headers.emplace_back("Vary", "Origin");
  if (!origin.empty()) response.headers.emplace_back("Access-Control-Allow-Origin", printable(origin));
}

Response preflight() {
  return {.headers = {{"Access-Control-Allow-Methods", "GET, HEAD, POST"},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type, Othello-Token"},
                      {"Access-Control-Max-Age", "3600"}}};
}

}  // namespace othello::net
