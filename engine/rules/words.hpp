#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "engine/rules/result.hpp"

/// An enum is spelt in messages and records by a `words` beside it, in the order of its values.
namespace othello {

constexpr auto words(Color /*tag*/) {
  return std::to_array<std::string_view>({"black", "white"});
}

constexpr auto words(Reason /*tag*/) {
  return std::to_array<std::string_view>({"wipeout", "board_full", "blocked", "resignation", "timeout",
                                          "abandonment", "agreement", "forfeit", "adjudication", "other"});
}

template <class Enum>
constexpr std::string_view word(Enum value) {
  return words(value)[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> from_word(std::string_view text) {
  constexpr auto all = words(Enum{});
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index] == text) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

}  // namespace othello
