#include "protocol/text.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "protocol/icu.hpp"
#include "protocol/values.hpp"

namespace othello::protocol {
namespace {

/// Normalising takes quadratic time on long runs of accents, so what cannot fit is refused before it.
constexpr std::size_t most_bytes_a_character = 12;
constexpr std::size_t longest_name = 32;

/// `text` must be UTF-8.
CodePoints normalised(std::string_view text, const icu::Normalizer2& form) {
  return code_points(from_icu(form.normalize(to_icu(text), IcuStatus())));
}

bool is_space(CodePoint point) {
  return u_charType(point) == U_SPACE_SEPARATOR;
}

bool is_visible(CodePoint point) {
  constexpr CodePoint braille_blank = 0x2800;
  return !is_space(point) && u_hasBinaryProperty(point, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) == 0 &&
         point != braille_blank;
}

std::string clean(std::string_view text, std::string_view field, std::size_t longest) {
  if (text.size() > longest * most_bytes_a_character) throw why::text_length(field, longest);

  for (const CodePoint point : code_points(text)) {
    if (point == not_utf8) throw why::not_utf8(field);
    if (is_unsafe(point)) throw why::unsafe_character(field, fmt::format("{:04X}", point));
  }
  CodePoints points = normalised(text, *icu::Normalizer2::getNFCInstance(IcuStatus()));
  while (!points.empty() && is_space(points.back())) points.pop_back();
  points.erase(points.begin(), std::ranges::find_if_not(points, is_space));
  if (points.empty() || points.size() > longest) throw why::text_length(field, longest);
  if (std::ranges::none_of(points, is_visible)) throw why::nothing_visible(field);
  return utf8_of(points);
}

}  // namespace

std::string clean_name(std::string_view name) {
  return clean(name, "name", longest_name);
}

std::string clean_title(std::string_view name) {
  return clean(name, "name", 60);
}

std::string clean_detail(std::string_view text, std::string_view field) {
  return clean(text, field, 60);
}

std::string fitted_name(std::string_view name, std::string_view ending) {
  return cut_to(name, longest_name - code_points(ending).size()).append(ending);
}

std::string clean_search(std::string_view text, std::string_view field) {
  return clean(text, field, 100);
}

std::string clean_chat(std::string_view text) {
  return clean(text, "text", 300);
}

std::string clean_remark(std::string_view text, std::string_view field) {
  return clean(text, field, 300);
}

std::string clean_notice(std::string_view text) {
  constexpr std::size_t longest = 1000;
  constexpr int most_lines = 20;
  const std::string_view whole = trimmed(text);
  require(code_points(whole).size() <= longest && std::ranges::count(whole, '\n') < most_lines,
          why::notice_too_long, longest, most_lines);
  std::string notice;
  for (std::string_view rest = whole; !rest.empty();) {
    std::string line(trimmed(take_until(rest, '\n')));
    std::ranges::replace(line, '\t', ' ');
    if (std::ranges::any_of(code_points(line), is_visible)) notice += clean(line, "notice", longest);
    if (!rest.empty()) notice += '\n';
  }
  return notice;
}

std::string clean_password(std::string_view password, std::string_view field) {
  constexpr std::size_t longest = 128;
  if (password.size() <= longest * most_bytes_a_character) {
    if (std::ranges::count(code_points(password), not_utf8) > 0) throw why::not_utf8(field);
    if (const CodePoints points = normalised(password, stable_nfkc()); points.size() <= longest)
      return utf8_of(points);
  }
  throw why::password_too_long(field, longest);
}

std::string new_password(std::string_view password, std::string_view field) {
  constexpr std::size_t shortest = 8;
  std::string cleaned = clean_password(password, field);
  if (code_points(cleaned).size() >= shortest) return cleaned;
  throw why::password_too_short(field, shortest);
}

}  // namespace othello::protocol
