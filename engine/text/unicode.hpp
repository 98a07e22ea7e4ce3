#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace othello {

using CodePoint = std::int32_t;
using CodePoints = std::vector<CodePoint>;

/// Stands for each byte that is not part of a UTF-8 character.
inline constexpr CodePoint not_utf8 = -1;

CodePoints code_points(std::string_view text);
std::string utf8_of(const CodePoints& points);

/// The first `count` code points, and then `mark` if there were more.
std::string cut_to(std::string_view text, std::size_t count, std::string_view mark = {});

/// In Unicode's compatibility form, where full-width letters, digits and signs are the usual ones. A number
/// in a circle gets a blank on each side, so that it does not run into the digits beside it.
std::string nfkc(std::string_view text);
/// In lower case, with Latin letters bare of their accents.
std::string without_case_or_accents(std::string_view text);
/// Whether it has a Chinese, Japanese or Korean letter.
bool is_east_asian(std::string_view text);

/// The unseen marks of right-to-left text.
bool steers_direction(CodePoint point);
/// Whether it could steer a terminal or reorder the text around it.
bool is_unsafe(CodePoint point);

/// Any bytes made safe for a terminal or a log: control and direction characters, and what is not UTF-8,
/// become `?`.
std::string printable(std::string_view text);

/// The printable start of `text` in double quotes, for an error message.
std::string quote(std::string_view text);

}  // namespace othello
