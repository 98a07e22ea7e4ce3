#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <string_view>

/// Unlike <cctype>, these do not depend on the locale, and take any byte.
namespace othello {

inline constexpr std::string_view blanks = " \t\r\n";

constexpr bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

constexpr char lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

constexpr bool is_letter(char letter) {
  return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
}

constexpr bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

constexpr bool is_any_of(std::string_view set, char letter) {
  return set.find(letter) != std::string_view::npos;
}

inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) letter = lower_case(letter);
  return lower;
}

/// `text` from its first character that is not in `set`.
constexpr std::string_view after_any(std::string_view text, std::string_view set = blanks) {
  return text.substr(std::min(text.find_first_not_of(set), text.size()));
}

constexpr std::string_view trimmed(std::string_view text) {
  text = after_any(text);
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

/// The start of `text`, for as long as `fits` holds.
constexpr std::string_view leading(std::string_view text, bool (*fits)(char)) {
  std::size_t size = 0;
  while (size < text.size() && fits(text[size])) ++size;
  return text.substr(0, size);
}

/// Takes what stands before the next `separator` off `text`, and the separator too.
constexpr std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// The number that all of `text` spells, with or without a sign, if it is no further from 0 than 10^12.
template <class Number>
std::optional<Number> number_in(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  const bool is_in_range = static_cast<double>(number) >= -1e12 && static_cast<double>(number) <= 1e12;
  if (error != std::errc{} || end != text.end() || !is_in_range) return std::nullopt;
  return number;
}

}  // namespace othello
