#include "engine/text/unicode.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

#include "engine/text/ascii.hpp"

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

std::string nfkc(std::string_view text) {
  // A run of accents takes time by its square, so one that no language has is cut.
  constexpr int longest_run = 32;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2& form = *icu::Normalizer2::getNFKCInstance(status);
  std::string normal;
  icu::UnicodeString run;
  const auto flush = [&] {
    form.normalize(run, status).toUTF8String(normal);
    run.remove();
  };
  for (const CodePoint point : code_points(text)) {
    if (run.length() >= 2 * longest_run ||
        (run.length() >= longest_run && form.hasBoundaryBefore(point) != 0))
      flush();
    const bool is_circled = point >= 0x2460 && point <= 0x32BF && u_charType(point) == U_OTHER_NUMBER;
    if (is_circled) {
      run += icu::UnicodeString::fromUTF8(" " + std::to_string(std::lround(u_getNumericValue(point))) + " ");
    } else {
      run.append(point == not_utf8 ? 0xFFFD : point);
    }
  }
  flush();
  return normal;
}

std::string without_case_or_accents(std::string_view text) {
  if (is_ascii(text)) return lower_case(text);
  constexpr CodePoint beyond_latin = 0x250;
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2& form = *icu::Normalizer2::getNFDInstance(status);
  icu::UnicodeString bare;
  for (const CodePoint point : code_points(text)) {
    icu::UnicodeString parts;
    bare.append(point < beyond_latin && form.getDecomposition(point, parts) != 0 ? parts.char32At(0) : point);
  }
  std::string folded;
  return bare.foldCase().toUTF8String(folded);
}

bool is_east_asian(std::string_view text) {
  return std::ranges::any_of(code_points(text), [](CodePoint point) {
    return std::ranges::any_of(std::array{USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA, USCRIPT_HANGUL},
                               [point](UScriptCode script) { return uscript_hasScript(point, script) != 0; });
  });
}

/// Joiners (U+200C, U+200D) are not among these: Persian, Indic scripts and emoji need them.
bool steers_direction(CodePoint point) {
  return point == 0x061C || point == 0x200E || point == 0x200F || (point >= 0x202A && point <= 0x202E) ||
         (point >= 0x2066 && point <= 0x2069);
}

bool is_unsafe(CodePoint point) {
  if (point == not_utf8 || point == 0xFFFF) return true;
  const auto category = u_charType(point);
  return steers_direction(point) || category == U_CONTROL_CHAR || category == U_LINE_SEPARATOR ||
         category == U_PARAGRAPH_SEPARATOR;
}

std::string printable(std::string_view text) {
  CodePoints points = code_points(text);
  std::ranges::replace_if(points, is_unsafe, '?');
  return utf8_of(points);
}

std::string cut_to(std::string_view text, std::size_t count, std::string_view mark) {
  std::size_t end = 0;
  // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro
  for (; count > 0 && end < text.size(); --count) U8_FWD_1(text, end, text.size());
  return std::string(text.substr(0, end)).append(end < text.size() ? mark : "");
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 48;
  return '"' + printable(cut_to(text, longest, "...")) + '"';
}

}  // namespace othello
