#include "server/net/http.hpp"

#include <charconv>
#include <ctime>
#include <iterator>

#include <boost/beast/http/status.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::net {

std::string decoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const std::string_view digits = text.substr(at + 1, 2);
    const bool is_escape = text[at] == '%' && digits.size() == 2 &&
                           std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end();
    plain += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return plain;
}

std::vector<std::pair<std::string, std::string>> parameters_of(std::string_view query) {
  std::vector<std::pair<std::string, std::string>> parameters;
  while (!query.empty()) {
    std::string_view value = take_until(query, '&');
    const std::string_view name = take_until(value, '=');
    parameters.emplace_back(decoded(name), decoded(value));
  }
  return parameters;
}

Response api_response(std::string json, int status) {
  return {.status = status, .content_type = "application/json", .body = std::move(json)};
}

std::string serialise(const Response& response, bool keep_alive, bool with_body) {
  namespace http = boost::beast::http;
  const std::string_view reason = http::obsolete_reason(http::int_to_status(response.status));
  std::string bytes = fmt::format(
      "HTTP/1.1 {} {}\r\n"
      "Date: {:%a, %d %b %Y %H:%M:%S} GMT\r\n"
      "Connection: {}\r\n"
      "Cache-Control: {}\r\n"
      "X-Content-Type-Options: nosniff\r\n"
      "X-Frame-Options: DENY\r\n"
      // A game's code is in the page's address, and admits anyone who has it.
      "Referrer-Policy: no-referrer\r\n",
      response.status, reason, fmt::gmtime(std::time(nullptr)), keep_alive ? "keep-alive" : "close",
      response.cache_control);
  const auto out = std::back_inserter(bytes);
  for (const auto& [name, value] : response.headers) fmt::format_to(out, "{}: {}\r\n", name, value);
  if (response.stream) {
    fmt::format_to(out, "Content-Type: {}\r\n", response.content_type);
  } else if (response.status != 304) {
    fmt::format_to(out, "Content-Type: {}\r\nContent-Length: {}\r\n", response.content_type,
                   response.body.size());
  }
  bytes += "\r\n";
  if (with_body) bytes += response.body;
  return bytes;
}

}  // namespace othello::net
