#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "engine/text/decoder.hpp"
#include "server/app/settings.hpp"

/// Reads the files that settings name. `what` is their kind, such as "the logo", for the `BadSetting` that is
/// thrown.
namespace othello::app {

inline std::string bytes_in(const std::filesystem::path& file, std::string_view what, std::size_t largest) {
  std::ifstream stream(file, std::ios::binary);
  std::string bytes(largest + 1, '\0');
  stream.read(bytes.data(), std::ssize(bytes));
  if (!stream.is_open() || stream.bad())
    throw BadSetting(fmt::format("cannot read {} {}", what, file.string()));
  bytes.resize(stream.gcount());
  if (bytes.size() > largest)
    throw BadSetting(fmt::format("{} {} is over {} KiB", what, file.string(), largest / 1024));
  return bytes;
}

inline std::string text_in(const std::filesystem::path& file, std::string_view what, std::size_t largest) {
  const std::string bytes = bytes_in(file, what, largest);
  const std::string text = Decoder(Decoder::by_mark(bytes)).decode(bytes);
  if (const auto at = text.find(Decoder::undecodable); at != std::string::npos) {
    throw BadSetting(fmt::format("{}, line {}: save the file in the encoding UTF-8", file.string(),
                                 std::ranges::count(text.substr(0, at), '\n') + 1));
  }
  return text.starts_with("\uFEFF") ? text.substr(std::string_view("\uFEFF").size()) : text;
}

}  // namespace othello::app
