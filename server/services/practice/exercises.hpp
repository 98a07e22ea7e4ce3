#pragma once

#include <optional>
#include <vector>

#include "server/services/interfaces.hpp"

namespace othello::services {

/// A puzzle of either kind, as it is put to somebody.
struct Exercise {
  protocol::PuzzleId id;
  Position position;
  std::optional<library::FiledGame> origin;
  /// Not for an own mistake.
  std::optional<ports::Puzzle> puzzle;
};

/// Whom puzzles are for. The guard keeps from them what the engine has found in a game like one that they are
/// playing.
struct Learner {
  PlayerId id;
  EngineGuard::ScreenMaker screens = nullptr;
};

/// Nothing if there is none, or if it is another player's mistake.
std::optional<Exercise> exercise_for(const ports::Tables& tables, const Learner& player,
                                     const protocol::PuzzleId& id);

/// What waits for a member.
struct DuePuzzles {
  /// Own mistakes, which are due at once, and then the failed puzzles, the first due first.
  std::vector<ports::Attempt> waiting;
  protocol::PuzzleRecord record;
  /// Recent games in which nobody has looked for mistakes yet.
  std::vector<Game> unjudged;

  static DuePuzzles of(const ports::Tables& tables, const Learner& member);
};

/// Judges and stores a member's try. The result's `record` is left to the caller.
Outcome<protocol::PuzzleResult> note_attempt(ports::Tables& tables, const Learner& member,
                                             const protocol::FinishPuzzle& request, ports::WallTime now);

}  // namespace othello::services
