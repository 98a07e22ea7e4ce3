#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "protocol/reasons.hpp"

/// Web Push (RFC 8030, 8291 and 8292).
namespace othello::push {

/// A host to which the server may send pushes.
struct HostPattern {
  /// Reads "HOST" or "*.DOMAIN", either with ":PORT".
  static std::optional<HostPattern> parse(std::string_view text);

  /// In lower case; an IPv6 address has its brackets.
  std::string host;
  /// None for any.
  std::optional<std::uint16_t> port;
};

/// A subscription's endpoint, taken apart.
struct Endpoint {
  /// To connect to, and to check the certificate against. An IPv6 address has no brackets.
  std::string host;
  std::uint16_t port = 0;
  /// For the Host header.
  std::string authority;
  std::string target;
  /// The pattern that admits it, with the port.
  std::string service;
};

/// The guard on where a user can make the server connect: only HTTPS, to the browsers' push services and to
/// `allowed`. It looks nothing up.
Outcome<Endpoint> endpoint_of(std::string_view url, std::span<const HostPattern> allowed);

}  // namespace othello::push
