#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/records/facts.hpp"
#include "engine/records/move_line.hpp"

namespace othello::records {

/// A game that is being put together from a board, moves and facts, which may come on several lines. After a
/// fault it goes on taking its lines, so that they are not taken for another game.
class Draft {
 public:
  /// What stands between a line and the game's last.
  enum class Gap : std::uint8_t { none, blank, words };

  /// `line` is where it begins.
  Draft(int line, Notes& notes) : line_(line), notes_(&notes) {}

  /// Without a side, the moves decide, and failing that an even number of discs means Black.
  void set_up(const Board& board, std::optional<Color> side);
  /// Takes the board in a line of `plain_text`, and what follows it. False if the line has none.
  bool read_board(std::string_view line);
  /// Takes a whole game from a table's cell.
  void read_cell(std::string_view cell);
  void play(const MoveLine& moves, int line, Gap gap = Gap::none);
  void fail(Broken fault, int line);
  /// Keeps what it knows already.
  void learn(const Facts& facts);

  /// Whether the line is more of this game. The rules nearly always tell; where they do not, the layout does.
  bool goes_on_with(const MoveLine& moves, Gap gap) const;
  bool knows(Fact fact) const { return facts_.contains(fact); }
  bool has_facts() const { return facts_.size() > facts_.count(Fact::result) + facts_.count(Fact::side); }
  const Facts& facts() const { return facts_; }
  bool has_names_above() const { return has_names_above_; }
  /// Whether its moves are written as "Black: f5".
  bool names_colors() const { return names_colors_; }
  bool awaits_moves() const { return has_board_ && lines_ == 0 && !is_closed_; }
  bool awaits_side() const { return readings_.size() > 1 && game().ply() == 0; }
  const std::optional<Broken>& fault() const { return fault_; }
  const Game& game() const { return readings_.front().game(); }

  /// Throws `Broken`.
  Record finish() const;

 private:
  void set_side(Color side);
  bool fits_layout(const MoveLine& moves, Gap gap) const;
  /// With no sound position to go by, only the layout can tell.
  bool goes_on_after_fault(const MoveLine& moves, Gap gap, bool is_short) const;

  int line_;
  Notes* notes_;
  /// One for each side that may have begun, the likelier first.
  std::vector<Replay> readings_{Replay()};
  std::optional<Broken> fault_;
  Facts facts_;
  std::string values_;
  bool has_board_ = false;
  /// Nothing more can follow.
  bool is_closed_ = false;
  /// Those with moves, and how they are laid out.
  int lines_ = 0;
  std::size_t most_in_a_line_ = 0;
  bool is_spaced_ = false;
  bool is_column_ = false;
  bool has_names_above_ = false;
  bool names_colors_ = false;
  Gap gap_ = Gap::none;
};

}  // namespace othello::records
