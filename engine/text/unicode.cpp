#include "engine/text/unicode.hpp"

#include <algorithm>

#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

namespace othello {

CodePoints code_points(std::string_view text) {
  CodePoints points;
  while (!text.empty()) {
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
    const int most = static_cast<int>(std::min<std::size_t>(text.size(), U8_MAX_LENGTH));
    int length = 0;
    CodePoint point = 0;
    U8_NEXT(bytes, length, most, point);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
    points.push_back(point < 0 ? not_utf8 : point);
    text.remove_prefix(point < 0 ? 1 : length);
  }
  return points;
}

std::string utf8_of(const CodePoints& points) {
  std::string text;
  return icu::UnicodeString::fromUTF32(points.data(), static_cast<int>(points.size())).toUTF8String(text);
}

/// Joiners (U+200C, U+200D) are not among these: Persian, Indic scripts and emoji need them.
bool is_unsafe(CodePoint point) {
  if (point == not_utf8) return true;
  const auto category = u_charType(point);
  const bool steers_direction = point == 0x061C || point == 0x200E || point == 0x200F ||
                                (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
  return steers_direction || category == U_CONTROL_CHAR || category == U_LINE_SEPARATOR ||
         category == U_PARAGRAPH_SEPARATOR;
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
