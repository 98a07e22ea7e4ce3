#include "protocol/text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <utf8proc.h>

#include "engine/text/unicode.hpp"
#include "protocol/values.hpp"

namespace othello::protocol {
namespace {

/// Normalising takes quadratic time on long runs of accents, so what cannot fit is refused before it.
constexpr std::size_t most_bytes_a_character = 12;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

constexpr unsigned nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;

/// With each accent apart from its letter. `text` must be UTF-8.
CodePoints decomposed(std::string_view text, unsigned beyond_nfc) {
  const auto form = static_cast<utf8proc_option_t>(nfc | beyond_nfc);
  CodePoints points(
      std::max<utf8proc_ssize_t>(utf8proc_decompose(bytes_of(text), std::ssize(text), nullptr, 0, form), 0));
  if (!points.empty())
    utf8proc_decompose(bytes_of(text), std::ssize(text), points.data(), std::ssize(points), form);
  return points;
}

CodePoints composed(CodePoints points) {
  if (!points.empty())
    points.resize(
        utf8proc_normalize_utf32(points.data(), std::ssize(points), static_cast<utf8proc_option_t>(nfc)));
  return points;
}

CodePoints normalised(std::string_view text, unsigned beyond_nfc = 0) {
  return composed(decomposed(text, beyond_nfc));
}

/// The Latin letter that a small Cyrillic or Greek one, or its capital, looks like; or else `point`. No two
/// of one script share a Latin letter, so that names within a script stay apart.
CodePoint as_latin(CodePoint point) {
  constexpr std::u32string_view others =
      U"авсԁенікјӏморԛѕтԝху"
      U"αβεζηικμνορτυχ";
  constexpr std::u32string_view latin =
      U"abcdehikjlmopqstwxy"
      U"abezhikmnoptyx";
  static_assert(others.size() == latin.size());
  const std::size_t place = others.find(static_cast<char32_t>(point));
  return place == std::u32string_view::npos ? point : static_cast<CodePoint>(latin[place]);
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

  if (text.size() > longest * most_bytes_a_character) throw wrong_length();

  for (const CodePoint point : code_points(text)) {
    if (point == not_utf8) throw refusal("be UTF-8");
    if (is_unsafe(point))
      throw refusal(fmt::format("not hold control or direction characters (U+{:04X})", point));
  }
  CodePoints points = normalised(text);
  while (!points.empty() && is_space(points.back())) points.pop_back();
  points.erase(points.begin(), std::ranges::find_if_not(points, is_space));
  if (points.empty() || points.size() > longest) throw wrong_length();
  if (std::ranges::none_of(points, is_visible)) throw refusal("have a visible character");
  return utf8_of(points);
}

}  // namespace

std::string clean_name(std::string_view name) {
  return clean(name, "name", 32);
}

std::string clean_title(std::string_view name) {
  return clean(name, "name", 60);
}

std::string clean_chat(std::string_view text) {
  return clean(text, "text", 300);
}

std::string clean_password(std::string_view password, std::string_view field) {
  constexpr std::size_t longest = 128;
  if (password.size() <= longest * most_bytes_a_character) {
    if (std::ranges::count(code_points(password), not_utf8) > 0)
      throw Refusal{ErrorCode::bad_message, fmt::format("\"{}\" must be UTF-8", field)};
    if (const CodePoints points = normalised(password, UTF8PROC_COMPAT); points.size() <= longest)
      return utf8_of(points);
  }
  throw Refusal{ErrorCode::bad_message,
                fmt::format("\"{}\" must have {} characters at most", field, longest)};
}

std::string new_password(std::string_view password, std::string_view field) {
  constexpr std::size_t shortest = 8;
  std::string cleaned = clean_password(password, field);
  if (code_points(cleaned).size() >= shortest) return cleaned;
  throw Refusal{ErrorCode::bad_message,
                fmt::format("\"{}\" must have at least {} characters", field, shortest)};
}

std::string name_key(std::string_view name) {
  constexpr unsigned folding = UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
  // Twice, since folding can uncover more to fold: the script capital H becomes an H first.
  CodePoints points = decomposed(utf8_of(normalised(name, folding)), folding);
  std::ranges::transform(points, points.begin(), as_latin);
  points = composed(std::move(points));
  std::erase_if(points, [](CodePoint point) { return !is_visible(point); });
  return utf8_of(points);
}

}  // namespace othello::protocol
