#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"

namespace othello::testing {

inline Square square(std::string_view text) {
  return Square::parse(text).value();
}

inline Game played(Game game, std::string_view transcript) {
  for (; !transcript.empty(); transcript.remove_prefix(2)) {
    if (!game.play(square(transcript.substr(0, 2))))
      throw std::logic_error("illegal move at " + std::string(transcript));
  }
  return game;
}

inline Game black_first(std::string_view transcript) {
  return played(Game(Position::standard(Color::black)), transcript);
}

/// "e3 f6"
inline std::string names(Squares squares) {
  std::string text;
  for (const Square each : squares) text += (text.empty() ? "" : " ") + each.text();
  return text;
}

inline std::vector<int> indexes(Squares squares) {
  std::vector<int> list;
  for (const Square each : squares) list.push_back(each.index());
  return list;
}

/// Black first: Black has to pass after it.
inline constexpr std::string_view until_a_pass = "d3c3b3b2f5a3a1c1";
/// Black first: Black wins 13-0.
inline constexpr std::string_view wipe_out = "f5d6c5f6e7f4g5e6e3";

}  // namespace othello::testing
