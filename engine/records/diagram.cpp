#include "engine/records/diagram.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <utility>

#include "engine/records/board_text.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr std::size_t side_size = 8;
constexpr std::size_t longest_row = 400;
constexpr std::string_view between_cells = " \t|,;:[]()<>\"";

/// For Noir, Negro and Schwarz. Beside N, B is White.
constexpr std::string_view local_black = "NS";

/// A mark, a number, or nothing between two delimiters.
struct Cell {
  std::string text;
  std::size_t at = 0;

  int number() const { return text.empty() || !is_digit(text[0]) ? -1 : number_in<int>(text).value_or(-1); }
  bool is_disc() const {
    return text.size() == 1 && (color_of_mark(text[0]) || is_any_of(local_black, text[0]));
  }
};

struct GridRow {
  std::string line;
  std::vector<Cell> cells;
  /// Whether words follow the cells.
  bool has_words = false;
  bool follows_gap = false;
};

/// False, with nothing added, for a word. One slip among marks is let through, to be named.
bool add_cells(std::vector<Cell>& cells, std::string_view group, std::size_t at) {
  // A score sheet's numbers may have their colour before them, and a row's a full stop after it.
  if (group.size() > 1 && color_of_mark(group[0]) && number_in<unsigned>(group.substr(1)) &&
      !Square::parse(group))
    group.remove_prefix(1);
  if (group.size() == 2 && is_digit(group[0]) && group[1] == '.') group.remove_suffix(1);
  // Marks are doubled to be as wide as its numbers.
  if (group.size() == 2 && group[0] == group[1] && is_board_mark(group[0])) group.remove_suffix(1);
  const auto slips = std::ranges::count_if(group, [](char letter) {
    return !is_digit(letter) && !is_board_mark(letter) && !is_any_of(local_black, letter);
  });
  const bool may_slip = group.size() == 1 ? !cells.empty() && cells.size() <= side_size : group.size() >= 7;
  if (slips > (may_slip ? 1 : 0) || Square::parse(group)) return false;
  for (std::size_t done = 0; done < group.size(); done += cells.back().text.size()) {
    const std::string_view digits = leading(group.substr(done), is_digit);
    cells.push_back({std::string(digits.empty() ? group.substr(done, 1) : digits), at + done});
  }
  return true;
}

/// With X and O for discs that are written otherwise.
std::string with_usual_marks(std::string line) {
  for (const auto& [word, mark] :
       {std::pair<std::string_view, std::string_view>{"黒", "X"}, {"白", "O"}, {"##", "XX"}, {"()", "OO"}}) {
    for (auto at = line.find(word); at != std::string::npos; at = line.find(word, at))
      line.replace(at, word.size(), mark);
  }
  return line;
}

GridRow row_of(std::string_view text) {
  if (text.size() > longest_row) return {};
  GridRow row{with_usual_marks(std::string(text))};
  const std::string_view line = row.line;
  const char delimiter = std::ranges::max(std::string_view("|\t,;"), {},
                                          [line](char each) { return std::ranges::count(line, each); });
  const bool is_delimited = std::cmp_greater_equal(std::ranges::count(line, delimiter), side_size - 1);
  // Bars also stand around a row, and the others only between its cells.
  bool awaits_cell = delimiter != '|';
  for (std::size_t at = 0; at < line.size() && !row.has_words;) {
    const std::string_view group = line.substr(at, line.find_first_of(between_cells, at) - at);
    if (is_delimited && line[at] == delimiter && std::exchange(awaits_cell, true))
      row.cells.push_back({"", at});
    if (!group.empty()) {
      awaits_cell = false;
      row.has_words = !add_cells(row.cells, group, at);
    }
    at += std::max<std::size_t>(group.size(), 1);
    // That is a whole board in a line.
    if (row.cells.size() > 3 * side_size && !row.cells.back().text.empty()) return {};
  }
  if (is_delimited && awaits_cell && delimiter != '|') row.cells.push_back({"", line.size()});
  return row;
}

/// Where the letters a to h stand, in that order, if the line has nothing else.
std::vector<std::size_t> letters_in(std::string_view line) {
  std::string letters;
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < line.size() && letters.size() < side_size; ++at) {
    if (is_any_of(between_cells, line[at]) || is_any_of("+-", line[at])) continue;
    letters += lower_case(line[at]);
    places.push_back(at);
  }
  if (letters == "hgfedcba") std::ranges::reverse(places);
  return letters == "abcdefgh" || letters == "hgfedcba" ? places : std::vector<std::size_t>();
}

bool is_border(std::string_view line) {
  const auto strokes = std::ranges::count_if(line, [](char letter) { return is_any_of("+-=_", letter); });
  return after_any(line, " \t|:+-=_").empty() && strokes > 12;
}

/// Some programs number the columns in place of lettering them.
bool numbers_columns(const GridRow& row) {
  std::string numbers;
  for (const Cell& cell : row.cells) numbers += cell.text;
  return numbers == "12345678" || numbers == "01234567";
}

class DiagramReader {
 public:
  std::optional<Diagram> read(std::string_view indent, std::string_view text, int empty_rows) {
    gather(indent, text);
    for (; empty_rows > 0 && !rows_.empty() && rows_.size() < side_size; --empty_rows)
      rows_.insert(rows_.begin(), {.cells = std::vector<Cell>(side_size)});
    if (!is_diagram()) return std::nullopt;
    try {
      settle_rows();
      read_squares();
      if (!numbered_.empty()) read_moves();
    } catch (const Broken& broken) {
      diagram_.fault = broken;
    }
    return diagram_;
  }

 private:
  void gather(std::string_view indent, std::string_view text) {
    bool follows_gap = false;
    for (int line = 1; !text.empty() && line <= 32 && rows_.size() <= 10; ++line) {
      const std::string plain = std::string(line == 1 ? indent : "") +
                                plain_text(take_until(text, '\n').substr(0, longest_row + 1));
      GridRow row = row_of(plain);
      const bool is_blank = after_any(plain, " \t|").empty() && row.cells.empty();
      row.follows_gap = std::exchange(follows_gap, is_blank);
      const bool is_rule_of_markdown =
          rows_.empty() && row.cells.size() > side_size && after_any(plain, " |:-").empty();
      if (is_blank || is_border(plain) || is_rule_of_markdown) continue;
      if (auto places = letters_in(plain); !places.empty() || numbers_columns(row)) {
        // One that follows the rows closes them, unless it begins the next diagram.
        if (!rows_.empty() && !row.follows_gap && !next_is_row(text)) diagram_.lines = line;
        if (!rows_.empty()) return;
        letters_ = std::move(places);
        continue;
      }
      const bool is_sparse =
          !letters_.empty() && !row.has_words && !row.cells.empty() && rows_.size() < side_size;
      if ((row.cells.size() < 6 && !is_sparse) || is_whole_before(row)) return;
      rows_.push_back(std::move(row));
      diagram_.lines = line;
    }
  }

  static bool next_is_row(std::string_view text) {
    const std::string plain = plain_text(take_until(text, '\n').substr(0, longest_row + 1));
    return row_of(plain).cells.size() >= side_size && !is_border(plain);
  }

  bool is_whole_before(const GridRow& next) const {
    if (rows_.size() != side_size) return false;
    return (next.follows_gap && !rows_[1].follows_gap) || (first_label() && next.cells[0].number() != 9);
  }

  /// The first row's number, if the rows are numbered.
  std::optional<int> first_label() const {
    const int first = rows_[0].cells[0].number();
    const int step = first > 1 ? -1 : 1;
    for (int index = 0; index < std::ssize(rows_); ++index) {
      if (first < 0 || rows_[index].cells[0].number() != first + (step * index)) return std::nullopt;
    }
    return first;
  }

  /// As against ruled lines, a title's underline with a diagram below it, or a table of figures.
  bool is_diagram() const {
    if (rows_.size() < 6) return false;
    const auto has_disc = [](const GridRow& row) { return std::ranges::any_of(row.cells, &Cell::is_disc); };
    if (rows_[1].follows_gap && !rows_[2].follows_gap && !has_disc(rows_[0])) return false;
    const auto is_of_a_sheet = [](const GridRow& row) {
      return row.cells.size() <= side_size + 2 && !row.has_words &&
             std::ranges::all_of(row.cells, [](const Cell& cell) { return cell.number() <= Square::count; });
    };
    const auto has_move = [](const GridRow& row) {
      return std::any_of(row.cells.begin() + 1, row.cells.end(),
                         [](const Cell& cell) { return cell.number() > 0; });
    };
    return std::ranges::any_of(rows_, has_disc) || !letters_.empty() ||
           (rows_.size() == side_size && std::ranges::all_of(rows_, is_of_a_sheet) &&
            std::ranges::any_of(rows_, has_move));
  }

  /// Leaves eight rows of eight cells, from a1 to h8.
  void settle_rows() {
    const auto first = first_label();
    const auto is_closed = [](const GridRow& row) {
      return row.cells.size() > side_size + 1 && row.cells[side_size + 1].text == row.cells[0].text;
    };
    const bool has_closing_labels = first && std::ranges::count_if(rows_, is_closed) > 4;
    for (GridRow& row : rows_) {
      if (first) strip_labels(row, has_closing_labels);
      while (row.cells.size() > side_size && (row.has_words || row.cells.back().text.empty()))
        row.cells.pop_back();
      if (row.has_words && !row.cells.empty() && !diagram_.side)
        diagram_.side = side_in(row.line.substr(row.cells.back().at + row.cells.back().text.size()));
    }
    if (rows_.size() != side_size) {
      if (rows_[0].cells.size() == rows_.size()) throw other_size(std::to_string(rows_.size()));
      throw Broken{cause::row_count(rows_.size())};
    }
    if (first > 1) std::ranges::reverse(rows_);
    const auto marks_empty = [](const GridRow& row) {
      return std::ranges::any_of(row.cells,
                                 [](const Cell& cell) { return cell.number() < 0 && !cell.is_disc(); });
    };
    const bool leaves_blanks = std::ranges::none_of(rows_, marks_empty);
    for (std::size_t index = 0; index < side_size; ++index) fill(rows_[index].cells, index, leaves_blanks);
  }

  static void strip_labels(GridRow& row, bool has_closing_label) {
    const std::string label = row.cells[0].text;
    row.cells.erase(row.cells.begin());
    for (std::size_t at = std::min(row.cells.size(), side_size + 2); has_closing_label && at > 6; --at) {
      if (row.cells[at - 1].text != label) continue;
      row.cells.resize(at - 1);
      return;
    }
  }

  /// Where empty squares are left blank, the letters above tell which they are.
  void fill(std::vector<Cell>& cells, std::size_t index, bool leaves_blanks) const {
    const std::size_t given = cells.size();
    if (given < side_size && leaves_blanks && !letters_.empty()) {
      std::vector<Cell> placed(side_size);
      for (const Cell& cell : cells) {
        const auto distance = [&](std::size_t letter) {
          return std::abs(static_cast<long>((2 * cell.at) + cell.text.size() - 1) -
                          static_cast<long>(2 * letter));
        };
        placed[std::ranges::min_element(letters_, {}, distance) - letters_.begin()] = cell;
      }
      if (std::cmp_equal(std::ranges::count(placed, "", &Cell::text), side_size - given)) cells = placed;
    } else if (given == 6 && (index == 3 || index == 4) && cells[0].number() > 0) {
      cells.insert(cells.begin() + 3, 2, Cell());
    } else if (!letters_.empty() && letters_.front() > letters_.back()) {
      std::ranges::reverse(cells);
    }
    if (cells.size() != side_size) throw Broken{cause::row_length(index + 1, given)};
  }

  void read_squares() {
    std::string marks;
    for (const GridRow& row : rows_) {
      for (const Cell& cell : row.cells) {
        if (cell.number() > 0) numbered_.emplace(cell.number(), Square(static_cast<int>(marks.size())));
        marks += cell.text.empty() || cell.number() > 0 ? '-' : lower_case(cell.text[0]);
      }
    }
    if (!numbered_.empty()) std::ranges::replace(marks, '0', '-');
    if (is_any_of(marks, 'n')) std::ranges::replace(marks, 'b', 'o');
    if (!is_any_of(marks, 'x'))
      std::ranges::replace_if(marks, [](char mark) { return is_any_of("ns", mark); }, 'x');
    if (const std::size_t at = leading(marks, is_board_mark).size(); at < marks.size()) {
      throw Broken{cause::bad_mark_on_square(marks.substr(at, 1), Square(static_cast<int>(at)).text())};
    }
    diagram_.has_hints = is_any_of(marks, 'x') && is_any_of(marks, '*');
    if (diagram_.has_hints) std::ranges::replace(marks, '*', '-');
    const Board board = board_of(marks);
    if (board != Board()) diagram_.board = board;
    if (board == Board() && numbered_.empty()) throw Broken{cause::no_discs()};
  }

  /// A sheet that shows the discs of an earlier part of the game goes on from their number.
  void read_moves() {
    const auto discs = diagram_.board.value_or(Board()).count();
    const int first = numbered_.begin()->first;
    int expected = first == discs.black + discs.white - 3 ? first : 1;
    for (auto entry = numbered_.begin(); entry != numbered_.end(); ++entry) {
      const auto twin = std::next(entry);
      if (twin == numbered_.end() || twin->first != entry->first) continue;
      throw Broken{cause::number_twice(entry->first, entry->second.text(), twin->second.text())};
    }
    for (const auto& [number, square] : numbered_) {
      if (number != expected) throw Broken{cause::number_missing(expected)};
      diagram_.moves.push_back(square);
      ++expected;
    }
  }

  Diagram diagram_;
  std::vector<GridRow> rows_;
  std::vector<std::size_t> letters_;
  std::multimap<int, Square> numbered_;
};

}  // namespace

bool may_start_diagram(std::string_view line) {
  const bool may_be_cells = !Square::parse(line.substr(0, 2));
  return may_be_cells && !is_border(line) && (row_of(line).cells.size() >= 6 || !letters_in(line).empty());
}

bool looks_like_row(std::string_view line) {
  const GridRow row = row_of(line);
  const auto is_mark = [](const Cell& cell) { return cell.text.empty() || is_board_mark(cell.text[0]); };
  const auto is_letter_mark = [](const Cell& cell) { return cell.is_disc() && cell.text != "*"; };
  return std::ranges::count_if(row.cells, is_mark) >= 6 && std::ranges::any_of(row.cells, is_letter_mark) &&
         !row.has_words;
}

std::optional<Diagram> read_diagram(std::string_view indent, std::string_view text, int empty_rows) {
  return DiagramReader().read(indent, text, empty_rows);
}

}  // namespace othello::records
