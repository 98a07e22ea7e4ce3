#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "server/net/http.hpp"

namespace othello::net {

/// A file of the browser client. A compressed form is empty if the bundle has none.
struct Asset {
  std::string_view path;
  std::string_view hash;
  std::string_view plain;
  std::string_view gzip;
  std::string_view brotli;
};

// These two are defined in a file that embed.cmake generates.
std::span<const Asset> embedded_assets();
/// The paths of the browser client's pages, as `Route` writes them.
std::span<const std::string_view> page_patterns();

/// The embedded file at `path`, in the smallest form that the client accepts.
Response serve_asset(std::string_view path, const Request& request);

/// The embedded file at `path`, for whoever has to fill something in. Throws if there is none.
std::string_view text_of_asset(std::string_view path);
/// Serves `text` in place of that file, with the same headers.
Response serve_as(std::string_view path, const std::string& text, const Request& request,
                  bool may_be_framed = false);

}  // namespace othello::net
