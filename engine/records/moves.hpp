#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/records/problem.hpp"
#include "engine/rules/game.hpp"

/// Moves as people and programs write them.
namespace othello::records {

struct WrittenMove {
  /// Empty for a pass.
  std::optional<Square> square;
  /// Only where the format says whose move it is.
  std::optional<Color> color;
};

/// The moves with which a `plain_text` begins. Separators, move numbers, times and remarks in brackets are
/// skipped.
struct MoveText {
  std::vector<WrittenMove> moves;
  /// How many of them are not passes.
  int squares = 0;
  /// The number before the first move, or 0.
  int first_number = 0;
  /// Whether anything stands between two moves.
  bool is_spaced = false;
  /// Such as 33-31, 1-0 or *, which ends the moves.
  std::string_view result;
  /// The first square that a remark names.
  std::string_view in_remark;
  /// What follows, from the first thing that is none of the above.
  std::string_view rest;
};

MoveText scan_moves(std::string_view text);

bool is_pass_word(std::string_view word);

/// Plays written moves, and says what is wrong with one that cannot be played.
class Replay {
 public:
  /// Without a start, it is the standard one, and the first move tells who began.
  explicit Replay(const std::optional<Position>& start = std::nullopt)
      : game_(start.value_or(Position::standard(Color::black))), knows_start_(start.has_value()) {}
  /// Goes on from there.
  explicit Replay(const Game& game) : game_(game), knows_start_(true) {}

  /// A move that is refused changes nothing.
  [[nodiscard]] std::optional<Broken> attempt(const WrittenMove& move);
  /// Throws `Broken`.
  void play(const WrittenMove& move);
  /// What to throw when `text` stands where the next move should.
  Broken not_a_move(std::string_view text) const;

  const Game& game() const { return game_; }

 private:
  Broken at_next_move(Cause cause) const { return {std::move(cause), game_.ply() + 1}; }
  std::optional<Broken> pass(std::optional<Color> color);

  Game game_;
  bool knows_start_;
  bool is_pass_written_ = false;
};

}  // namespace othello::records
