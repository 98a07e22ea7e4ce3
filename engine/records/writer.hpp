#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/records/record.hpp"

namespace othello::records {

enum class Format : std::uint8_t { transcript, ggf, pgn, sgf, json };

constexpr auto words(Format /*tag*/) {
  return std::to_array<std::string_view>({"transcript", "ggf", "pgn", "sgf", "json"});
}

/// By its word or its files' extension, in either case.
std::optional<Format> format_called(std::string_view name);
std::string_view extension_of(Format format);

struct Style {
  Format format = Format::transcript;
  /// See `in_standard_orientation`.
  bool is_standard = false;
};

/// One game, ending in a newline, so that games can be joined into a file.
std::string write(const Record& record, Style style);

}  // namespace othello::records
