#include "server/net/address.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <memory>

#include <arpa/inet.h>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include "engine/text/ascii.hpp"

namespace othello::net {
namespace {

constexpr std::array<unsigned char, 12> v4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};

template <class Number>
std::optional<Number> whole_number(std::string_view text) {
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || end != text.end()) return std::nullopt;
  return number;
}

}  // namespace

std::optional<Ip> Ip::parse(std::string_view text) {
  const std::string terminated(text);
  Ip ip;
  if (inet_pton(AF_INET6, terminated.c_str(), ip.bytes.data()) == 1) return ip;
  std::ranges::copy(v4_prefix, ip.bytes.begin());
  if (inet_pton(AF_INET, terminated.c_str(), &ip.bytes[v4_prefix.size()]) == 1) return ip;
  return std::nullopt;
}

bool Ip::is_v4() const {
  return std::equal(v4_prefix.begin(), v4_prefix.end(), bytes.begin());
}

bool Ip::is_loopback() const {
  return is_v4() ? bytes[v4_prefix.size()] == 127
                 : std::memcmp(bytes.data(), &in6addr_loopback, bytes.size()) == 0;
}

std::string Ip::household() const {
  return is_v4() ? std::string(bytes.end() - 4, bytes.end()) : std::string(bytes.begin(), bytes.begin() + 8);
}

std::optional<Network> Network::parse(std::string_view text) {
  const auto slash = text.find('/');
  const auto base = Ip::parse(text.substr(0, slash));
  if (!base) return std::nullopt;
  if (slash == std::string_view::npos) return Network{*base};
  const auto length = whole_number<std::uint8_t>(text.substr(slash + 1));
  const int mapped = text.find(':') == std::string_view::npos ? 96 : 0;
  if (!length || mapped + *length > 128) return std::nullopt;
  return Network{*base, mapped + *length};
}

bool Network::contains(const Ip& ip) const {
  for (int bit = 0; bit < prefix; ++bit) {
    if (((base.bytes[bit / 8] ^ ip.bytes[bit / 8]) & (0x80U >> (bit % 8))) != 0) return false;
  }
  return true;
}

bool is_in(std::span<const Network> networks, const Ip& ip) {
  return std::ranges::any_of(networks, [&](const Network& network) { return network.contains(ip); });
}

Ip client_address(const Ip& peer, std::string_view forwarded_for, std::span<const Network> trusted_proxies) {
  Ip client = peer;
  while (!forwarded_for.empty() && is_in(trusted_proxies, client)) {
    const auto comma = forwarded_for.rfind(',');
    const auto before = Ip::parse(trimmed(forwarded_for.substr(comma + 1)));
    if (!before) break;
    client = *before;
    forwarded_for = comma == std::string_view::npos ? "" : forwarded_for.substr(0, comma);
  }
  return client;
}

std::optional<Endpoint> Endpoint::parse(std::string_view text) {
  const auto colon = text.rfind(':');
  if (colon == std::string_view::npos) return std::nullopt;
  std::string_view host = text.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  } else if (host.find_first_of(":/[] ") != std::string_view::npos) {
    return std::nullopt;
  }
  const auto port = whole_number<std::uint16_t>(text.substr(colon + 1));
  if (!port || host.empty()) return std::nullopt;
  return Endpoint{std::string(host), *port};
}

std::string Endpoint::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

bool Endpoint::is_loopback() const {
  const auto ip = Ip::parse(host);
  return ip ? ip->is_loopback() : host == "localhost";
}

Endpoint Endpoint::from_here() const {
  return is_every_interface() ? Endpoint{"127.0.0.1", port} : *this;
}

std::optional<std::string> local_network_host() {
  // A container's own address is of no use to anyone outside it.
  if (::access("/.dockerenv", F_OK) == 0 || ::access("/run/.containerenv", F_OK) == 0) return std::nullopt;
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return std::nullopt;
  const std::unique_ptr<ifaddrs, decltype(&freeifaddrs)> owner(first, freeifaddrs);

  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    constexpr unsigned wanted = IFF_UP | IFF_RUNNING | IFF_BROADCAST;
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET ||
        (entry->ifa_flags & wanted) != wanted)
      continue;
    const std::string_view name = entry->ifa_name;
    const auto is_for_containers = [name](std::string_view start) { return name.starts_with(start); };
    if (std::ranges::any_of(std::array{"docker", "br-", "veth", "virbr", "podman", "lxc", "lxd"},
                            is_for_containers))
      continue;

    sockaddr_in address{};
    std::memcpy(&address, entry->ifa_addr, sizeof address);
    std::array<char, INET_ADDRSTRLEN> text{};
    inet_ntop(AF_INET, &address.sin_addr, text.data(), text.size());
    if (!std::string_view(text.data()).starts_with("169.254.")) return text.data();
  }
  return std::nullopt;
}

}  // namespace othello::net
