#pragma once

#include <optional>
#include <vector>

#include "server/model/accounts/glicko.hpp"
#include "server/model/library/filed_game.hpp"
#include "server/ports/shards.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

struct Puzzle {
  /// From 1.
  int number = 0;
  /// A copy, so that it outlasts the library. Self-play has only moves.
  library::FiledGame origin;
  bool is_self_play = false;
  int discs = 0;
  Square solution;
  accounts::Rating rating;
  /// Since 1970 in UTC: the day whose puzzle it is.
  std::optional<int> day;

  Game line() const { return origin.replayed(discs); }
};

/// A member's tries at one puzzle.
struct Attempt {
  protocol::PuzzleId puzzle;
  /// When it comes back. Empty once it is solved.
  std::optional<WallTime> due;
};

class PuzzleTable {
 public:
  virtual ~PuzzleTable() = default;

  virtual std::optional<Puzzle> find(int number) const = 0;
  virtual std::optional<Puzzle> of_day(int day) const = 0;
  struct Wanted {
    double rating = 0;
    /// Only those that this member has not tried.
    std::optional<PlayerId> player;
    /// Only those that have been no day's.
    bool for_a_day = false;
  };
  /// The numbers of up to `limit` puzzles on each side of the rating, that lie within `reach` of it.
  virtual std::vector<int> near(const Wanted& wanted, double reach, int limit) const = 0;
  /// Gives it the next number, unless its position is a puzzle already.
  virtual void add(const Puzzle& puzzle) = 0;
  /// Of its rating and its day.
  virtual void update(const Puzzle& puzzle) = 0;

  virtual std::optional<Attempt> attempt(PlayerId player, const protocol::PuzzleId& puzzle) const = 0;
  /// Those that are not solved, the first due first.
  virtual std::vector<Attempt> unsolved(PlayerId player, int limit) const = 0;
  virtual void save(PlayerId player, const Attempt& attempt) = 0;
};

}  // namespace othello::ports
