#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/http.hpp"

namespace othello::net {

/// Keeps other sites' pages from using a server that only their visitor can reach, such as one on loopback.
/// Such a page either shows its own `Origin`, or points a name of its own at the server and so shows that as
/// `Host`. Other programs send no `Origin`.
class Gate {
 public:
  Gate() = default;
  /// Each is a scheme, a host and perhaps a port; "*" allows all origins.
  Gate(const std::optional<std::string>& public_url, const std::vector<std::string>& allowed_origins);

  /// The arguments are those headers, and empty where they are absent.
  std::optional<Response> refusal(std::string_view host, std::string_view origin) const;
  /// Whether the request comes from the site's own pages, or from no page.
  bool is_own(std::string_view host, std::string_view origin) const;

 private:
  bool is_known(std::string_view host) const;

  std::string own_;
  std::vector<std::string> others_;
};

/// Lets a page that the gate has admitted read the response.
void share_with(std::string_view origin, Response& response);
/// The answer to a browser that asks what it may send.
Response preflight();

}  // namespace othello::net
