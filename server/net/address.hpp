#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace boost::asio::ip {
class address;  // NOLINT(readability-identifier-naming)
}

namespace othello::net {

/// An IPv6 address, or an IPv4 one mapped into it.
struct Ip {
  std::array<unsigned char, 16> bytes{};

  static std::optional<Ip> parse(std::string_view text);
  static Ip of(const boost::asio::ip::address& address);
  bool is_v4() const;
  bool is_loopback() const;
  /// What per-address limits count by: the IPv4 address, or the IPv6 /64, since one household holds all of
  /// that.
  std::string household() const;
};

struct Network {
  Ip base;
  int prefix = 128;

  /// Reads an address, or a range such as "10.0.0.0/8".
  static std::optional<Network> parse(std::string_view text);
  bool contains(const Ip& address) const;
};

bool is_in(std::span<const Network> networks, const Ip& address);

/// The client behind `peer`. Each trusted proxy vouches only for the entry that it added, the last; anything
/// further left is the client's own word.
Ip client_address(const Ip& peer, std::string_view forwarded_for, std::span<const Network> trusted_proxies);

struct Endpoint {
  std::string host;
  std::uint16_t port = 0;

  /// Reads "HOST:PORT", with an IPv6 host in brackets.
  static std::optional<Endpoint> parse(std::string_view text);
  std::string text() const;
  std::string url() const { return "http://" + text(); }
  bool is_loopback() const;
  bool is_every_interface() const { return host == "0.0.0.0" || host == "::"; }
  /// Where a client on the same machine reaches it.
  Endpoint from_here() const;
};

/// This machine's IPv4 address on its local network, if it has one.
std::optional<std::string> local_network_host();

}  // namespace othello::net
