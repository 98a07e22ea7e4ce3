#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/values.hpp"

/// HTTP as the routes see it, without Beast.
namespace othello::net {

/// It and the routes below it take a POST, and a large body.
inline constexpr std::string_view import_path = "/api/v1/import";

struct Request {
  std::string path;
  /// After the question mark, still encoded.
  std::string query;
  std::string host;
  std::string accept_encoding;
  std::string if_none_match;
  std::string authorization;
  std::string origin;
  std::string cookie;
  bool is_post = false;
  /// Valid until the route returns.
  std::string_view body;
};

struct Response {
  /// An empty piece ends the body, and none at all breaks it off.
  using TakePiece = std::function<void(std::optional<std::string>)>;

  int status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body;
  std::string_view cache_control = "no-store";
  /// Values must not come from the client unchecked.
  std::vector<std::pair<std::string_view, std::string>> headers;
  /// In place of `body`: asked for the next piece whenever the last has been sent. It answers later.
  std::function<void(const TakePiece&)> stream;
};

/// With %XX decoded.
std::string decoded(std::string_view text);
std::vector<std::pair<std::string, std::string>> parameters_of(std::string_view query);

Response api_response(std::string json, int status = 200);

/// Calls `respond` once, now or later.
using Routes =
    std::function<void(const Request& request, const std::function<void(const Response&)>& respond)>;

/// Asked before a large body is read. Calls `decided` once, now or later, with a refusal or with nothing.
using Admission = std::function<void(const std::string& authorization,
                                     const std::function<void(const std::optional<Response>&)>& decided)>;

/// The bytes of `response`, with the headers that every response gets. Of a stream, only those.
std::string serialise(const Response& response, bool keep_alive, bool with_body);

}  // namespace othello::net
