#include "server/net/address.hpp"

#include <algorithm>
#include <cstring>
#include <memory>

#include <arpa/inet.h>
#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>
#include <boost/url.hpp>
#include <fmt/format.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <unistd.h>

#include "engine/text/ascii.hpp"

namespace othello::net {

namespace ip = boost::asio::ip;

std::optional<Ip> Ip::parse(std::string_view text) {
  boost::system::error_code error;
  const ip::address address = ip::make_address(text, error);
  return error ? std::nullopt : std::optional(of(address));
}

Ip Ip::of(const ip::address& address) {
  return {(address.is_v4() ? make_address_v6(ip::v4_mapped, address.to_v4()) : address.to_v6()).to_bytes()};
}

bool Ip::is_v4() const {
  return ip::address_v6(bytes).is_v4_mapped();
}

bool Ip::is_loopback() const {
  const ip::address_v6 address(bytes);
  return is_v4() ? make_address_v4(ip::v4_mapped, address).is_loopback() : address.is_loopback();
}

std::string Ip::household() const {
  return is_v4() ? std::string(bytes.end() - 4, bytes.end()) : std::string(bytes.begin(), bytes.begin() + 8);
}

std::optional<Network> Network::parse(std::string_view text) {
  const auto slash = text.find('/');
  const auto base = Ip::parse(text.substr(0, slash));
  if (!base) return std::nullopt;
  if (slash == std::string_view::npos) return Network{*base};
  const auto length = number_in<std::uint8_t>(text.substr(slash + 1));
  const int mapped = text.find(':') == std::string_view::npos ? 96 : 0;
  if (!length || mapped + *length > 128) return std::nullopt;
  return Network{*base, mapped + *length};
}

bool Network::contains(const Ip& address) const {
  const auto network_of = [this](const Ip& member) {
    return ip::network_v6(ip::address_v6(member.bytes), static_cast<unsigned short>(prefix)).network();
  };
  return network_of(address) == network_of(base);
}

bool is_in(std::span<const Network> networks, const Ip& address) {
  return std::ranges::any_of(networks, [&](const Network& network) { return network.contains(address); });
}

Ip client_address(const Ip& peer, std::string_view forwarded_for, std::span<const Network> trusted_proxies) {
  Ip client = peer;
  while (!forwarded_for.empty() && is_in(trusted_proxies, client)) {
    const auto comma = forwarded_for.rfind(',');
    const std::string_view entry = trimmed(forwarded_for.substr(comma + 1));
    // Some proxies add the port, and so brackets around an IPv6 address.
    const auto authority = boost::urls::parse_authority(entry);
    const auto before =
        Ip::parse(authority && !authority->has_userinfo() && !Ip::parse(entry) ? authority->host_address()
                                                                               : std::string(entry));
    if (!before) break;
    client = *before;
    forwarded_for = comma == std::string_view::npos ? "" : forwarded_for.substr(0, comma);
  }
  return client;
}

std::optional<Endpoint> Endpoint::parse(std::string_view text) {
  const auto authority = boost::urls::parse_authority(text);
  if (!authority || authority->has_userinfo() || authority->encoded_host().empty()) return std::nullopt;
  const auto port = number_in<std::uint16_t>(authority->port());
  if (!port) return std::nullopt;
  return Endpoint{authority->host_address(), *port};
}

std::string Endpoint::text() const {
  return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port)
                                             : fmt::format("[{}]:{}", host, port);
}

bool Endpoint::is_loopback() const {
  const auto address = Ip::parse(host);
  return address ? address->is_loopback() : host == "localhost";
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
    std::string text = ip::address_v4(ntohl(address.sin_addr.s_addr)).to_string();
    if (!text.starts_with("169.254.")) return text;
  }
  return std::nullopt;
}

}  // namespace othello::net
