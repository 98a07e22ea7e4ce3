#include "protocol/text.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>
#include <utf8proc.h>

#include "protocol/values.hpp"

namespace othello::protocol {
namespace {

using CodePoint = utf8proc_int32_t;
using CodePoints = std::vector<CodePoint>;

constexpr CodePoint not_utf8 = -1;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

CodePoints decode(std::string_view text) {
  CodePoints points;
  while (!text.empty()) {
    CodePoint point = not_utf8;
    const auto length = utf8proc_iterate(bytes_of(text), std::ssize(text), &point);
    points.push_back(length > 0 ? point : not_utf8);
    text.remove_prefix(length > 0 ? length : 1);
  }
  return points;
}

std::string encode(const CodePoints& points) {
  std::string text;
  for (const CodePoint point : points) {
    std::array<utf8proc_uint8_t, 4> bytes{};
    text.append(bytes.begin(), bytes.begin() + utf8proc_encode_char(point, bytes.data()));
  }
  return text;
}

/// `text` must be UTF-8.
CodePoints normalised(std::string_view text) {
  constexpr auto nfc = static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE);
  CodePoints points(
      std::max<utf8proc_ssize_t>(utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, nfc), 0));
  if (points.empty()) return points;
  utf8proc_decompose(bytes_of(text), std::ssize(text), points.data(), std::ssize(points), nfc);
  points.resize(utf8proc_normalize_utf32(points.data(), std::ssize(points), nfc));
  return points;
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

bool is_space(CodePoint point) {
  return utf8proc_category(point) == UTF8PROC_CATEGORY_ZS;
}

bool is_visible(CodePoint point) {
  constexpr CodePoint braille_blank = 0x2800;
  return !is_space(point) && utf8proc_get_property(point)->ignorable == 0 && point != braille_blank;
}

std::string clean(std::string_view text, std::string_view field, std::size_t longest) {
  const auto refusal = [&](std::string_view rule) {
    return Refusal{ErrorCode::bad_message, fmt::format("\"{}\" must {}", field, rule)};
  };
  const auto wrong_length = [&] { return refusal(fmt::format("have 1 to {} characters", longest)); };

  // Normalising takes quadratic time on long runs of accents, so what cannot fit is refused before it.
  constexpr std::size_t most_bytes_a_character = 12;
  if (text.size() > longest * most_bytes_a_character) throw wrong_length();

  for (const CodePoint point : decode(text)) {
    if (point == not_utf8) throw refusal("be UTF-8");
    if (is_unsafe(point))
      throw refusal(fmt::format("not hold control or direction characters (U+{:04X})", point));
  }
  CodePoints points = normalised(text);
  while (!points.empty() && is_space(points.back())) points.pop_back();
  points.erase(points.begin(), std::ranges::find_if_not(points, is_space));
  if (points.empty() || points.size() > longest) throw wrong_length();
  if (std::ranges::none_of(points, is_visible)) throw refusal("have a visible character");
  return encode(points);
}

}  // namespace

std::string clean_name(std::string_view name) {
  return clean(name, "name", 32);
}

std::string clean_chat(std::string_view text) {
  return clean(text, "text", 300);
}

std::string printable(std::string_view text) {
  CodePoints points = decode(text);
  std::ranges::replace_if(points, is_unsafe, '?');
  return encode(points);
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 48;
  return fmt::format("\"{}{}\"", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

}  // namespace othello::protocol
