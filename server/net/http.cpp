#include "server/net/http.hpp"

#include <chrono>
#include <ctime>
#include <iterator>

#include <boost/beast/http/status.hpp>
#include <boost/url.hpp>
#include <fmt/chrono.h>
#include <fmt/format.h>

#include "protocol/server_message.hpp"

namespace othello::net {

namespace {

int status_of(protocol::ErrorCode code) {
  using enum protocol::ErrorCode;
  switch (code) {
    case bad_token: return 401;
    case members_only:
    case forbidden:
    case banned: return 403;
    case no_such_game:
    case no_such_tournament:
    case not_found:
    case no_such_player: return 404;
    case rate_limited: return 429;
    case unavailable: return 503;
    default: return 400;
  }
}

}  // namespace

Outcome<std::string> decoded(std::string_view text) {
  const auto encoded = boost::urls::make_pct_string_view(text);
  if (!encoded) return why::bad_escape();
  return encoded->decode();
}

Outcome<std::map<std::string, std::string>> parameters_of(std::string_view query,
                                                          const std::set<std::string>& known) {
  const auto encoded = boost::urls::make_pct_string_view(query);
  if (!encoded) return why::bad_escape();
  // Unlike the parser, this takes the characters that browsers and people leave unescaped.
  boost::urls::url url;
  url.set_encoded_query(*encoded);
  std::map<std::string, std::string> parameters;
  for (const boost::urls::param& given : url.params()) {
    if (given.key.empty() && !given.has_value) continue;
    if (!known.contains(given.key)) return why::unknown_parameter(given.key);
    parameters[given.key] = given.value;
  }
  return parameters;
}

std::string site_address(const std::optional<std::string>& public_url, const Request& request) {
  const bool is_sound = request.host.size() <= 255 && boost::urls::parse_authority(request.host).has_value();
  return public_url.value_or(is_sound ? (request.is_secure ? "https://" : "http://") + request.host : "");
}

std::string device_of(std::string_view user_agent) {
  using Names = std::initializer_list<std::pair<std::string_view, std::string_view>>;
  const auto first_of = [user_agent](Names names) {
    const auto* found = std::ranges::find_if(
        names, [&](const auto& name) { return user_agent.find(name.first) != std::string_view::npos; });
    return found == names.end() ? std::string() : std::string(found->second);
  };
  // The order matters, since each browser and system also names those that it descends from.
  const std::string program = first_of({{"othello/", "othello"},
                                        {"Edg", "Edge"},
                                        {"OPR/", "Opera"},
                                        {"SamsungBrowser", "Samsung Internet"},
                                        {"Firefox/", "Firefox"},
                                        {"FxiOS/", "Firefox"},
                                        {"Chrome/", "Chrome"},
                                        {"CriOS/", "Chrome"},
                                        {"Safari/", "Safari"}});
  const std::string system = first_of({{"iPhone", "iPhone"},
                                       {"iPad", "iPad"},
                                       {"Android", "Android"},
                                       {"CrOS", "ChromeOS"},
                                       {"Windows", "Windows"},
                                       {"Macintosh", "Mac"},
                                       {"Linux", "Linux"}});
  return program + (program.empty() || system.empty() ? "" : ", ") + system;
}

Response api_response(std::string json, int status) {
  return {.status = status, .content_type = "application/json", .body = std::move(json)};
}

Response refusal_response(const protocol::Refusal& refusal, std::optional<int> status) {
  Response response =
      api_response(protocol::write(protocol::Error::of(refusal)), status.value_or(status_of(refusal.code)));
  if (refusal.code == protocol::ErrorCode::bad_token)
    response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (refusal.retry_after)
    response.headers.emplace_back(
        "Retry-After", std::to_string(std::chrono::ceil<std::chrono::seconds>(*refusal.retry_after).count()));
  return response;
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
      // A game's code is in the page's address, and admits anyone who has it.
      "Referrer-Policy: no-referrer\r\n",
      response.status, reason, fmt::gmtime(std::time(nullptr)), keep_alive ? "keep-alive" : "close",
      response.cache_control);
  const auto out = std::back_inserter(bytes);
  if (!response.may_be_framed) bytes += "X-Frame-Options: DENY\r\n";
  if (!response.may_be_indexed) bytes += "X-Robots-Tag: noindex\r\n";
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
