#include "server/push/endpoint.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <boost/url.hpp>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"

namespace othello::push {
namespace {

constexpr std::uint16_t https_port = 443;
constexpr std::size_t longest_endpoint = 2048;
constexpr std::array known_hosts{"fcm.googleapis.com",   "android.googleapis.com",
                                 "jmt17.google.com",     "updates.push.services.mozilla.com",
                                 "*.notify.windows.com", "*.push.apple.com"};

/// Escapes and the like could mean one host here and another to the resolver.
bool is_plain_name(std::string_view host) {
  return !host.empty() && !host.starts_with('.') && !host.ends_with('.') &&
         host.find("..") == std::string_view::npos &&
         host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-._") == std::string_view::npos;
}

bool admits(const HostPattern& pattern, const std::string& host, std::uint16_t port) {
  if (pattern.port.value_or(port) != port) return false;
  return pattern.host.starts_with("*.") ? host.ends_with(pattern.host.substr(1)) : host == pattern.host;
}

}  // namespace

std::optional<HostPattern> HostPattern::parse(std::string_view text) {
  const auto authority = boost::urls::parse_authority(text);
  if (!authority || authority->has_userinfo() || (authority->has_port() && authority->port_number() == 0))
    return std::nullopt;
  HostPattern pattern{lower_case(std::string(authority->encoded_host()))};
  if (authority->has_port()) pattern.port = authority->port_number();
  const bool is_address = authority->host_type() == boost::urls::host_type::ipv6;
  if (!is_address && !is_plain_name(pattern.host.substr(pattern.host.starts_with("*.") ? 2 : 0)))
    return std::nullopt;
  return pattern;
}

Outcome<Endpoint> endpoint_of(std::string_view url, std::span<const HostPattern> allowed) {
  if (url.size() > longest_endpoint) return why::bad_push_endpoint(longest_endpoint);
  const auto parts = boost::urls::parse_absolute_uri(url);
  if (!parts || parts->scheme_id() != boost::urls::scheme::https || parts->has_userinfo() ||
      (parts->has_port() && parts->port_number() == 0))
    return why::bad_push_endpoint(longest_endpoint);
  const std::string host = lower_case(std::string(parts->encoded_host()));
  const bool is_address = parts->host_type() == boost::urls::host_type::ipv6;
  if (!is_address && !is_plain_name(host)) return why::bad_push_endpoint(longest_endpoint);
  const std::uint16_t port = parts->has_port() ? parts->port_number() : https_port;
  const std::string authority = port == https_port ? host : fmt::format("{}:{}", host, port);

  std::vector<HostPattern> patterns(allowed.begin(), allowed.end());
  for (const char* known : known_hosts) patterns.push_back({known, https_port});
  const auto pattern =
      std::ranges::find_if(patterns, [&](const HostPattern& each) { return admits(each, host, port); });
  if (pattern == patterns.end()) return why::push_host_refused(authority);
  return Endpoint{is_address ? host.substr(1, host.size() - 2) : host, port, authority,
                  (parts->encoded_path().empty() ? "/" : "") + std::string(parts->encoded_target()),
                  fmt::format("{}:{}", pattern->host, port)};
}

}  // namespace othello::push
