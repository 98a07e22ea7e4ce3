#include "server/net/assets.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include <boost/beast/http/rfc7230.hpp>
#include <fmt/format.h>
#include <zlib.h>

namespace othello::net {
namespace {

std::string_view content_type(std::string_view path) {
  constexpr auto types = std::to_array<std::pair<std::string_view, std::string_view>>({
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".json", "application/json"},
      {".svg", "image/svg+xml"},
      {".png", "image/png"},
      {".webmanifest", "application/manifest+json"},
  });
  for (const auto& [ending, type] : types) {
    if (path.ends_with(ending)) return type;
  }
  return "application/octet-stream";
}

/// Whether an Accept-Encoding header lists `coding` with a weight above 0.
bool accepts(std::string_view header, std::string_view coding) {
  const auto is_zero_weight = [](const auto& parameter) {
    return parameter.first == "q" && parameter.second.find_first_not_of("0.") == std::string_view::npos;
  };
  for (const auto& [name, parameters] : boost::beast::http::ext_list(header)) {
    // NOLINTNEXTLINE(modernize-use-ranges): Beast's list is not a C++20 range
    if (name == coding) return std::none_of(parameters.begin(), parameters.end(), is_zero_weight);
  }
  return false;
}

std::string content_security_policy(std::string_view host, bool may_be_framed) {
  // Older Safari does not count the page's own WebSocket as 'self'.
  constexpr std::string_view host_letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-:";
  const bool is_plain = !host.empty() && host.find_first_not_of(host_letters) == std::string_view::npos;
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'{}; "
      "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors {}",
      is_plain ? fmt::format(" ws://{0} wss://{0}", host) : "", may_be_framed ? "*" : "'none'");
}

std::string gzipped(std::string text) {
  constexpr int with_gzip_header = 16;
  constexpr int window_bits = 12;
  constexpr int memory_level = 5;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, with_gzip_header + window_bits, memory_level,
                   Z_DEFAULT_STRATEGY) != Z_OK)
    throw std::bad_alloc();
  std::string packed(deflateBound(&stream, text.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

Response serve_file(const Asset& asset, const Request& request, bool may_be_framed) {
  // Names under /assets hold a hash of the content. The page that names them is checked at every visit.
  const bool is_immutable = asset.path.starts_with("/assets/");
  Response response{.content_type = content_type(asset.path),
                    .cache_control = is_immutable ? "public, max-age=31536000, immutable" : "no-cache",
                    .may_be_framed = may_be_framed};
  response.headers = {{"ETag", fmt::format("W/\"{}\"", asset.hash)},
                      {"Vary", "Accept-Encoding"},
                      {"Content-Security-Policy", content_security_policy(request.host, may_be_framed)},
                      {"Cross-Origin-Resource-Policy", may_be_framed ? "cross-origin" : "same-origin"},
                      {"Permissions-Policy", "camera=(), microphone=(), geolocation=()"}};
  if (request.if_none_match.find(asset.hash) != std::string::npos) {
    response.status = 304;
  } else if (!asset.brotli.empty() && accepts(request.accept_encoding, "br")) {
    response.headers.emplace_back("Content-Encoding", "br");
    response.body = asset.brotli;
  } else if (!asset.gzip.empty() && accepts(request.accept_encoding, "gzip")) {
    response.headers.emplace_back("Content-Encoding", "gzip");
    response.body = asset.gzip;
  } else {
    response.body = asset.plain;
  }
  return response;
}

}  // namespace

Response serve_asset(std::string_view path, const Request& request) {
  const auto assets = embedded_assets();
  const auto asset = std::ranges::find(assets, path, &Asset::path);
  if (asset == assets.end()) return {.status = 404, .body = "Not found\n"};

  return serve_file(*asset, request, /*may_be_framed=*/false);
}

std::string_view text_of_asset(std::string_view path) {
  const auto assets = embedded_assets();
  const auto asset = std::ranges::find(assets, path, &Asset::path);
  if (asset == assets.end()) throw std::runtime_error(fmt::format("the browser client lacks {}", path));
  return asset->plain;
}

Response serve_as(std::string_view path, const std::string& text, const Request& request,
                  bool may_be_framed) {
  const std::string hash = fmt::format("{:016x}", std::hash<std::string>()(text));
  return serve_file({path, hash, text, gzipped(text)}, request, may_be_framed);
}

}  // namespace othello::net
