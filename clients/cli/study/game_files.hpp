#pragma once

#include <optional>
#include <string>

#include "engine/records/record.hpp"

namespace othello::cli {

/// A position in a game that was played elsewhere.
struct GameChoice {
  /// A file, "-" for standard input, or the moves themselves.
  std::string source;
  /// From 1. It may be left out if there is only one game.
  std::optional<int> game;
  /// How many of its moves have been played.
  std::optional<int> ply;
  /// Empty unless the user names it.
  std::string encoding;
};

/// Whether `source` is for `load_game`, and not a game's code or link.
bool is_local(const std::string& source);

/// Throws, with a list of the first few games, if there are several and none was chosen.
records::Record load_game(const GameChoice& choice);

/// After `choice.ply` moves, or else at the end. Throws if nobody can move there.
Position position_in(const GameChoice& choice);

}  // namespace othello::cli
