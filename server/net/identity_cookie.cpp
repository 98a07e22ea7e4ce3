#include "server/net/identity_cookie.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <string>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "server/net/address.hpp"

namespace othello::net {
namespace {

bool is_tokens(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("._-~").find(static_cast<char>(letter)) != std::string_view::npos;
  });
}

/// Cookies do not tell a host's ports apart.
std::string cookie_name(const Request& request) {
  return fmt::format("othello{}", Endpoint::parse(request.host).value_or(Endpoint{}).port);
}

}  // namespace

Response recall_identity(const Request& request) {
  const std::string name = cookie_name(request);
  for (std::string_view rest = request.cookie; !rest.empty();) {
    std::string_view value = trimmed(take_until(rest, ';'));
    if (take_until(value, '=') == name && is_tokens(value)) return {.body = std::string(value)};
  }
  return {};
}

Response keep_identity(const Request& request) {
  // The longest that browsers allow. Each visit renews it.
  constexpr std::chrono::seconds lifetime = std::chrono::days(400);
  if (!is_tokens(request.body)) return {.status = 400, .body = "That is not a token.\n"};
  return {.headers = {{"Set-Cookie", fmt::format("{}={}; Path={}; Max-Age={}; HttpOnly; SameSite=Strict{}",
                                                 cookie_name(request), request.body, identity_path,
                                                 request.body.empty() ? 0 : lifetime.count(),
                                                 request.origin.starts_with("https:") ? "; Secure" : "")}}};
}

}  // namespace othello::net
