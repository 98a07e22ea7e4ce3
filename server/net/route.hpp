#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "protocol/features.hpp"
#include "server/net/http.hpp"

namespace othello::net {

/// One line of a route table: what is served at a path, to whom, and at what cost.
struct Route {
  /// A route for GET also answers HEAD.
  enum class Method : std::uint8_t { get, post };
  enum class Access : std::uint8_t {
    /// Under any host name, since a load balancer's checks come that way.
    monitors,
    /// Whoever the gate lets in, as for all of the following.
    anyone,
    /// Not even the pages of an allowed origin.
    own_pages,
    /// A closed site asks for a member's token.
    visitors,
    /// The same, and on any site a visitor who gives a token is known by it.
    known,
    /// Needs a token.
    players,
    /// The same, but a ban does not keep its bearer out.
    even_banned,
  };
  /// The rate of its address that a request counts against. They are separate, so that a flood of one kind
  /// keeps no neighbour from opening a page or reconnecting.
  enum class Limit : std::uint8_t { pages, api, handshakes, checks, none };
  /// What may follow the headers, beyond a small body.
  enum class Takes : std::uint8_t { nothing, file, websocket };
  using Handler = std::function<void(Request, const Respond&)>;

  Method method;
  /// A whole path, or a beginning and `*`.
  std::string_view pattern;
  Access access;
  Limit limit;
  Handler handle;
  Takes takes = Takes::nothing;
  /// The operator can switch it off.
  std::optional<protocol::Feature> feature;

  /// What `*` stands for, if the path fits.
  std::optional<std::string_view> match(std::string_view path) const {
    if (!pattern.ends_with('*')) return path == pattern ? std::optional(std::string_view()) : std::nullopt;
    const std::string_view start = pattern.substr(0, pattern.size() - 1);
    return path.starts_with(start) ? std::optional(path.substr(start.size())) : std::nullopt;
  }
};

/// The first pattern that fits a path decides. The last must be `*`.
using Routes = std::vector<Route>;

}  // namespace othello::net
