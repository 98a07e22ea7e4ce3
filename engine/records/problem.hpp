#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// What a reader has to say besides the games.
namespace othello::records {

/// The most text that one game, or one line, may take.
inline constexpr std::size_t longest_record = std::size_t{1} << 20U;
/// Of variations, and of JSON.
inline constexpr int deepest_nesting = 1000;

/// Thrown by a format's reader. It has consumed something by then, so that reading can go on.
struct Broken {
  std::string cause;
  /// The number of the move at fault, from 1; 0 if it is not about a move.
  int move = 0;
  /// 0 stands for the one where the game begins.
  int line = 0;

  static Broken too_long() { return {"the record is longer than 1 MiB"}; }
  static Broken too_deep() { return {"the record is nested more than 1000 levels deep"}; }
};

/// Why a game, or a whole file, could not be read. A number is 0 where it does not apply.
struct Problem {
  int game = 0;
  int line = 0;
  int move = 0;
  std::string cause;
  /// Naming the encoding may help.
  bool is_undecodable = false;

  /// "game 3 (line 12), move 17: a1 flips no disc for Black".
  std::string text() const;
};

/// What was left out or assumed, though the games could be read. Each thing is said once.
class Notes {
 public:
  void add(const std::string& note);
  void add(int line, std::string_view note);
  /// `kind` is "move" or "board".
  void add_unused(int line, std::string_view text, std::string_view kind);
  /// Those since the last call.
  std::vector<std::string> take() { return std::exchange(fresh_, {}); }

 private:
  std::set<std::string> said_;
  std::vector<std::string> fresh_;
};

}  // namespace othello::records
