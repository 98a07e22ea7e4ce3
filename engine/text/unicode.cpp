#include "engine/text/unicode.hpp"

#include <algorithm>
#include <array>

#include <utf8proc.h>

namespace othello {

CodePoints code_points(std::string_view text) {
  CodePoints points;
  while (!text.empty()) {
    CodePoint point = not_utf8;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
    points.push_back(length > 0 ? point : not_utf8);
    text.remove_prefix(length > 0 ? length : 1);
  }
  return points;
}

std::string utf8_of(const CodePoints& points) {
  std::string text;
  for (const CodePoint point : points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
  }
  return text;
}

/// Joiners (U+200C, U+200D) are not among these: Persian, Indic scripts and emoji need them.
bool is_unsafe(CodePoint point) {
  if (point == not_utf8) return true;
  const auto category = utf8proc_category(point);
  const bool steers_direction = point == 0x061C || point == 0x200E || point == 0x200F ||
                                (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
  return steers_direction || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
         category == UTF8PROC_CATEGORY_ZP;
}

std::string printable(std::string_view text) {
  CodePoints points = code_points(text);
  std::ranges::replace_if(points, is_unsafe, '?');
  return utf8_of(points);
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 48;
  return '"' + printable(text.substr(0, longest)) + (text.size() > longest ? "...\"" : "\"");
}

}  // namespace othello
