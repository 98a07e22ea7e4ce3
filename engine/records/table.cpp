#include "engine/records/table.hpp"

#include <algorithm>
#include <tuple>
#include <vector>

#include "engine/records/board_text.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

bool is_moves_title(std::string_view title) {
  const Wording wording = wording_of(plain_text(title));
  return wording.has(Term::moves) && !wording.has_any({Term::opening, Term::given});
}

struct CellContent {
  int squares = 0;
  bool has_board = false;
};

CellContent content_of(std::string_view cell) try {
  const std::string text = without_links(plain_text(cell));
  const auto board = find_board(text);
  const auto moves = find_moves(board ? board->after : text);
  if (!moves || !moves->label.empty()) return {0, board.has_value()};
  // Those after a slip count too, or a column with a slip would lose to the opening's.
  return {moves->text.squares + (moves->slip.size() > 8 ? static_cast<int>(moves->slip.size() / 3) : 0),
          board.has_value()};
} catch (const Broken&) {
  return {0, true};
}

bool is_game(std::string_view cell) {
  const CellContent content = content_of(cell);
  return content.squares > 1 || content.has_board;
}

}  // namespace

std::optional<Table> Table::with_header(std::string_view line) {
  constexpr std::size_t longest = 16384;
  constexpr std::size_t most_columns = 200;
  if (line.size() > longest || line.find_first_of("\t;,|") == std::string_view::npos) return std::nullopt;
  Table table;
  table.delimiter_ = delimiter_of(line, "\t;,|");
  table.titles_ = split_cells(line, table.delimiter_).value_or(Cells());
  if (table.titles_.size() < 2) return std::nullopt;
  for (std::size_t column = 0; column < std::min(table.titles_.size(), most_columns); ++column) {
    const std::string& title = table.titles_[column];
    auto fact = fact_called(title);
    // In "Black, Elo, White, Elo", each takes its colour from the column before.
    if (column > 0 && !title.empty() && std::ranges::count(table.titles_, title) == 2)
      fact = fact_called(table.titles_[column - 1] + " " + title);
    // Of "Date" and "Date entered", the plainer.
    if (fact &&
        (!table.columns_.contains(*fact) || title.size() < table.titles_[table.columns_[*fact]].size()))
      table.columns_[*fact] = column;
  }
  return table;
}

std::optional<std::size_t> Table::column_without_header(std::string_view line) {
  if (line.find_first_of("\t;,|") == std::string_view::npos) return std::nullopt;
  const Cells row = split_cells(line, delimiter_of(line, "\t;,|")).value_or(Cells());
  const auto is_filled = [](const std::string& cell) { return !trimmed(cell).empty(); };
  const auto has_moves = [](const std::string& cell) { return content_of(cell).squares > 0; };
  if (std::ranges::count_if(row, is_filled) < 2 || std::ranges::count_if(row, has_moves) != 1)
    return std::nullopt;
  return std::ranges::find_if(row, has_moves) - row.begin();
}

bool Table::names_moves() const {
  return std::ranges::any_of(titles_, is_moves_title);
}

bool Table::holds_game(const Cells& row) const {
  if (moves_column_) return is_game(moves_in(row, *moves_column_));
  if (is_moves_title(titles_.back()) && is_game(moves_in(row, titles_.size() - 1))) return true;
  return std::ranges::any_of(row, is_game) && (fits(row) || names_moves());
}

bool Table::is_no_game(const Cells& row) const {
  const auto is_total = [](const std::string& cell) {
    const Wording wording = wording_of(plain_text(cell));
    return wording.has(Term::total) && wording.unknown_words == 0;
  };
  return row == titles_ || std::ranges::any_of(row, is_total);
}

void Table::choose_moves_column(std::span<const Cells> rows, Notes& notes) {
  std::tuple<bool, int, bool, int> best;
  for (std::size_t column = 0; column < rows.front().size(); ++column) {
    int squares = 0;
    int boards = 0;
    for (const Cells& row : rows) {
      const CellContent content = column < row.size() ? content_of(row[column]) : CellContent();
      squares += content.squares;
      boards += content.has_board ? 1 : 0;
    }
    const std::string_view title = column < titles_.size() ? titles_[column] : std::string_view();
    const bool is_opening = wording_of(plain_text(title)).has(Term::opening);
    const std::tuple merit(squares > 0 && is_moves_title(title), squares, squares > 0 && !is_opening, boards);
    if (moves_column_ && merit <= best) continue;
    best = merit;
    moves_column_ = column;
  }
  const std::size_t column = moves_column_.value_or(0);
  std::vector<std::string> unused;
  for (std::size_t other = 0; other < titles_.size() && unused.size() < 20; ++other) {
    const auto is_read = [other](const auto& entry) { return entry.second == other; };
    const bool has_board = other < rows.front().size() && content_of(rows.front()[other]).has_board;
    if (other != column && !has_board && !trimmed(titles_[other]).empty() &&
        std::ranges::none_of(columns_, is_read))
      unused.emplace_back(trimmed(titles_[other]));
  }
  const auto& taken = std::get<1>(best) > 0 ? cause::moves_column : cause::boards_column;
  notes.add(taken(column + 1, column < titles_.size() ? trimmed(titles_[column]) : ""));
  if (!unused.empty()) notes.add(cause::unused_columns(unused));
}

/// Moves with commas and no quotes run on into cells that have no title.
std::string Table::moves_in(const Cells& row, std::size_t column) const {
  std::string text = column < row.size() ? row[column] : "";
  for (std::size_t next = column + 1; next < row.size(); ++next) {
    const bool runs_on = row.size() > titles_.size() && find_moves(plain_text(row[next]));
    if (!runs_on) break;
    text += " " + row[next];
  }
  return text;
}

Draft Table::read(const Cells& row, int line, Notes& notes) const {
  Facts facts;
  for (const auto& [fact, column] : columns_) {
    if (column < row.size()) facts[fact] = trimmed(row[column]);
  }
  std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
  const std::string moves = moves_in(row, moves_column_.value_or(titles_.size()));
  const auto from = [&](std::string_view start) {
    Draft draft(line, notes);
    draft.learn(facts);
    draft.read_board(plain_text(start));
    draft.read_cell(moves);
    return draft;
  };
  Draft draft = from({});
  const bool lists_white_first = columns_.contains(Fact::black) && columns_.contains(Fact::white) &&
                                 columns_.at(Fact::white) < columns_.at(Fact::black);
  if (lists_white_first && facts.contains(Fact::result) && !draft.game().is_over())
    notes.add(cause::score_order_assumed());
  // A board in another column is the start if the moves can be played from it. If not, it may be their end.
  constexpr int most_boards = 4;
  int boards = 0;
  bool has_start = false;
  for (std::size_t column = 0; column < row.size() && boards < most_boards; ++column) {
    if (column == moves_column_ || row[column].size() < Square::count / 2 ||
        !content_of(row[column]).has_board)
      continue;
    ++boards;
    const Draft set_up = from(row[column]);
    if (!has_start && (!set_up.fault() || (draft.fault() && set_up.game().ply() > draft.game().ply()))) {
      draft = set_up;
      has_start = true;
    } else if (set_up.game().start().board != draft.game().board()) {
      notes.add(line, cause::unused_board(row[column]));
    }
  }
  return draft;
}

}  // namespace othello::records
