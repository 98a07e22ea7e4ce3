#pragma once

#include <optional>
#include <string>

#include "engine/records/draft.hpp"
#include "engine/records/source.hpp"
#include "engine/records/table.hpp"

namespace othello::records {

/// Reads what comes in lines: moves, boards, diagrams, facts and tables. It sorts each line into one of
/// these, and gives it to the game that is open, or begins another with it.
class LineReader {
 public:
  LineReader(Source& source, Notes& notes) : source_(source), notes_(notes) {}

  /// Consumes the next line, or the next diagram or row. Gives the game before it, if that has ended there.
  std::optional<Draft> read(bool follows_blank_line);
  /// Gives the game that is open, since no more lines follow.
  std::optional<Draft> close();

 private:
  using Gap = Draft::Gap;

  // Each is true if the line was of its kind.
  bool read_row(const std::string& plain);
  bool read_diagram(const std::string& plain);
  bool read_board(const std::string& plain);
  bool read_moves(const std::string& line, const MoveLine& moves);
  bool read_facts(const Facts& facts);

  void read_line(const std::string& line, const std::string& plain);
  Facts facts_of(std::string_view line) const;
  bool is_only_facts(const Facts& facts, const MoveLine& moves) const;
  bool has_one_move_next();
  void choose_moves_column(Table& table);
  Draft& begin(Draft next);

  Source& source_;
  Notes& notes_;
  std::optional<Table> table_;
  std::optional<Draft> open_;
  std::optional<Draft> ended_;
  int line_ = 0;
  /// Since the open game's last line.
  Gap gap_ = Gap::none;
  /// Facts that wait for their game.
  Facts facts_;
  /// Whether a blank line has come since those.
  bool are_facts_apart_ = false;
  bool do_facts_lead_ = false;
  /// Those of all games from here on.
  Facts heading_;
};

/// The squares joined. A start that the first move does not tell stands before them, as Edax writes it.
std::string write_transcript(const Record& record);

}  // namespace othello::records
