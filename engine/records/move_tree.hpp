#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/problem.hpp"
#include "engine/rules/game.hpp"

namespace othello::records {

/// Lines of play from one position, with comments. Passes are not moves.
struct MoveTree {
  /// The move that leads here. The root has none.
  Square square;
  /// On the position after it: printable UTF-8, in lines.
  std::string comment;
  /// The main line first.
  std::vector<MoveTree> next;

  bool empty() const { return comment.empty() && next.empty(); }
  /// Makes those moves the main line, and adds what it lacks of them.
  void promote(std::span<const Square> moves);
  /// With the columns the other way round, also in the squares that its comments name.
  void mirror();

  bool operator==(const MoveTree&) const = default;
};

/// Gathers a record's variations and comments while its game is being read.
class Annotations {
 public:
  static constexpr int most_moves = 10'000;

  /// `line` is where the record begins.
  Annotations(Notes& notes, int line) : notes_(&notes), line_(line) {}

  void add_line(const Game& line) { find_or_add(line); }
  /// On the position that `line` has reached, after what is there already.
  void add_comment(const Game& line, std::string_view text);
  /// A variation with a fault ends there, and costs the game nothing.
  void note_fault(const Broken& fault) { notes_->add(line_, cause::variation_cut_short(fault.move)); }

  /// With `game` as its main line; empty if that is all there is.
  MoveTree finish(const Game& game);

 private:
  /// Null if the tree is full.
  MoveTree* find_or_add(const Game& line);

  Notes* notes_;
  int line_;
  MoveTree tree_;
  int moves_ = 0;
};

}  // namespace othello::records
