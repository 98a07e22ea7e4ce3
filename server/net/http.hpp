#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// HTTP as the routes see it, without Beast.
namespace othello::net {

/// A GET or HEAD.
struct Request {
  /// Without the query.
  std::string path;
  std::string host;
  std::string accept_encoding;
  std::string if_none_match;
};

struct Response {
  int status = 200;
  std::string_view content_type = "text/plain; charset=utf-8";
  std::string body;
  std::string_view cache_control = "no-store";
  /// Values must not come from the client unchecked.
  std::vector<std::pair<std::string_view, std::string>> headers;
};

/// Calls `respond` once, now or later.
using Routes =
    std::function<void(const Request& request, const std::function<void(const Response&)>& respond)>;

/// The bytes of `response`, with the headers that every response gets.
std::string serialise(const Response& response, bool keep_alive, bool with_body);

}  // namespace othello::net
