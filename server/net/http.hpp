#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "server/core/client.hpp"

/// HTTP as the routes see it, without Beast.
namespace othello::net {

struct Request {
  /// The part of the path that the route's `*` stands for, still encoded.
  std::string rest;
  /// After the question mark, still encoded.
  std::string query;
  std::string host;
  /// Whether it came to a proxy over TLS. Only its sender is the worse for a lie.
  bool is_secure = false;
  std::string accept_encoding;
  std::string accept_language;
  std::string if_none_match;
  std::string origin;
  std::string cookie;
  std::string body;
  std::shared_ptr<const core::Client> client;
  /// The bearer of the token, if the route has looked at one.
  std::optional<protocol::PlayerId> player;

  /// For a route that needs a token.
  protocol::PlayerId bearer() const { return player.value_or(protocol::PlayerId()); }
};

struct Response {
  int status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body;
  std::string_view cache_control = "no-store";
  /// Values must not come from the client unchecked.
  std::vector<std::pair<std::string_view, std::string>> headers;
  /// In place of `body`: asked for the next piece whenever the last has been sent. An empty piece ends the
  /// body, and a refusal breaks it off.
  std::function<void(const core::Done<std::string>&)> stream;
  /// By search engines.
  bool may_be_indexed = false;
  /// By any site.
  bool may_be_framed = false;
};

/// Call it once, now or later.
using Respond = std::function<void(Response)>;

/// With %XX decoded.
Outcome<std::string> decoded(std::string_view text);
/// Refuses a parameter whose name is not among `known`. Of two with one name, the later counts.
Outcome<std::map<std::string, std::string>> parameters_of(std::string_view query,
                                                          const std::set<std::string>& known);

/// Without a slash at the end: the public one, or else the one that the request came to, if its Host header
/// names one.
std::string site_address(const std::optional<std::string>& public_url, const Request& request);

/// Such as "Firefox, Android"; empty if the User-Agent header names nothing known.
std::string device_of(std::string_view user_agent);

Response api_response(std::string json, int status = 200);
/// The protocol's error object, by default with the HTTP status that fits its code.
Response refusal_response(const protocol::Refusal& refusal, std::optional<int> status = std::nullopt);

/// The bytes of `response`, with the headers that every response gets. Of a stream, only those.
std::string serialise(const Response& response, bool keep_alive, bool with_body);

}  // namespace othello::net
