#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "engine/records/move_tree.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/words.hpp"

namespace othello::records {

using Millis = std::chrono::milliseconds;

struct TimeControl {
  Millis initial{};
  Millis increment{};

  bool operator==(const TimeControl&) const = default;
};

/// The final margin for the side to move, if it plays there.
struct MoveValue {
  Square square;
  int discs = 0;

  bool operator==(const MoveValue&) const = default;
};

/// A game and what is known about it, whichever format it came from. Its texts are printable UTF-8 on one
/// line, and empty where unknown.
struct Record {
  Game game{Position::standard(Color::black)};
  ByColor<std::string> names;
  ByColor<std::optional<double>> ratings;
  std::string event;
  std::string round;
  std::string site;
  /// 2026-12-25, 2026-12 or 2026. A date that could be read in two ways is kept as it was.
  std::string date;
  /// 09:30:00.
  std::string utc_time;
  std::optional<TimeControl> clock;
  /// The mover's clock after each ply, or empty.
  std::vector<Millis> time_left;
  /// Empty if the game has not ended, or if the record does not tell how.
  std::optional<Result> result;
  /// The result as its file spelt it, which need not agree with the board.
  std::string recorded_result;
  /// Of an OBF position.
  std::vector<MoveValue> move_values;
  /// How many of the moves are an opening that was drawn by lot.
  int opening_plies = 0;
  /// Empty unless it has variations or comments. Its main line begins with the game, and may go on past it.
  MoveTree tree;

  bool operator==(const Record&) const = default;
};

/// The record's tree, also if that is nothing but the game.
MoveTree tree_of(const Record& record);

bool has_standard_start(const Game& game);

/// A White-first game as the Black-first game that most programs expect: columns mirrored and colours
/// swapped, for the players and the result too. Any other game stays as it is.
Record in_standard_orientation(Record record);

/// "Ann (Black) v Bo (White), Club night, round 2, 2026-12-25".
std::string heading_of(const Record& record);

/// "White wins 34-30", and how. The discs come first, and the official score too where it differs.
std::string result_sentence(const Result& result, const ByColor<int>& discs);
/// That sentence; empty without a result.
std::string ending_of(const Record& record);

}  // namespace othello::records
