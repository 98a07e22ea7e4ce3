#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace othello {

enum class Color : std::uint8_t { black, white };

inline constexpr std::array both_colors{Color::black, Color::white};

constexpr Color opponent(Color color) {
  return color == Color::black ? Color::white : Color::black;
}

/// The colour as a player's name in a sentence.
constexpr std::string_view title(Color color) {
  return color == Color::black ? "Black" : "White";
}

template <class T>
struct ByColor {
  T black{};
  T white{};

  constexpr T& operator[](Color color) { return color == Color::black ? black : white; }
  constexpr const T& operator[](Color color) const { return color == Color::black ? black : white; }
  bool operator==(const ByColor&) const = default;
};

}  // namespace othello
