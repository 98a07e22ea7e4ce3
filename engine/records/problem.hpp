#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "engine/records/causes.hpp"

/// What a reader has to say besides the games.
namespace othello::records {

/// The most text that one game, or one line, may take.
inline constexpr std::size_t longest_record = std::size_t{1} << 20U;
/// Of variations, and of JSON.
inline constexpr int deepest_nesting = 1000;

/// Thrown by a format's reader. It has consumed something by then, so that reading can go on.
struct Broken {
  Cause cause;
  /// The number of the move at fault, from 1; 0 if it is not about a move.
  int move = 0;
  /// 0 stands for the one where the game begins.
  int line = 0;

  static Broken too_long() { return {cause::record_too_long()}; }
  static Broken too_deep() { return {cause::record_too_deep(deepest_nesting)}; }
};

/// Why a game, or a whole file, could not be read. A number is 0 where it does not apply.
struct Problem {
  int game = 0;
  int line = 0;
  int move = 0;
  Cause cause;

  /// Whether naming the encoding may help.
  bool is_undecodable() const;
  /// "game 3 (line 12), move 17: a1 flips no disc for Black".
  std::string text() const;
};

/// What was left out or assumed, though the games could be read.
struct Note {
  /// 0 if it is not about a line.
  int line = 0;
  Cause cause;

  std::string text() const;
};

/// Each thing is said once.
class Notes {
 public:
  void add(Cause cause) { add(0, std::move(cause)); }
  void add(int line, Cause cause);
  /// Those since the last call.
  std::vector<Note> take() { return std::exchange(fresh_, {}); }

 private:
  std::set<std::string> said_;
  std::vector<Note> fresh_;
};

}  // namespace othello::records
