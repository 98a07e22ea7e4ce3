#include "engine/records/board_text.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr std::string_view around_marks = " \t\n,;:/|=\"'()[]";
/// A 4x4 board has as many squares.
constexpr std::size_t smallest_board = 16;

std::string_view next_group(std::string_view text) {
  return text.substr(0, text.find_first_of(around_marks));
}

/// The marks that `text` begins with, which are taken off it: one long group, or several of a like size.
std::string take_marks(std::string_view& text) {
  const std::string_view first = next_group(text);
  const std::size_t marks = std::ranges::count_if(first, is_board_mark);
  if (first.size() >= smallest_board) {
    // Moves may follow without a gap. Otherwise a slip stays in, to be named.
    std::size_t size = marks * 8 >= first.size() * 7 ? first.size() : 0;
    for (const std::size_t end : {Square::count + 1, Square::count}) {
      if (leading(first, is_board_mark).size() >= end && Square::parse(first.substr(end, 2))) size = end;
    }
    text.remove_prefix(size);
    return std::string(first.substr(0, size));
  }
  std::string all;
  bool is_even = true;
  while (all.size() < Square::count) {
    const std::string_view group = next_group(after_any(text, around_marks));
    if (group.empty() || (group.size() == 1) != (first.size() == 1)) break;
    if (std::ssize(group) - std::ranges::count_if(group, is_board_mark) > (group.size() == 8 ? 1 : 0)) break;
    is_even &= group.size() == first.size();
    all += group;
    text = after_any(text, around_marks).substr(group.size());
  }
  // Fewer are a row of a diagram, or words.
  if (all.size() < 2 * smallest_board) return {};
  if (!is_even && all.size() == Square::count) throw Broken{cause::uneven_rows()};
  return all;
}

/// As against a ruled line or an ornament.
bool looks_like_board(std::string_view marks) {
  const auto has = [marks](Color color) {
    return std::ranges::any_of(marks, [color](char mark) { return color_of_mark(mark) == color; });
  };
  const bool fits = marks.size() == Square::count || marks.size() == Square::count + 1;
  return (has(Color::black) && has(Color::white)) || (fits && std::ranges::any_of(marks, is_letter));
}

void check_marks(std::string_view marks) {
  if (const std::string_view rest = marks.substr(leading(marks, is_board_mark).size()); !rest.empty())
    throw Broken{cause::bad_mark(rest.substr(0, 1))};
  if (marks.size() == Square::count || (marks.size() == Square::count + 1 && color_of_mark(marks.back())))
    return;
  const auto side = std::lround(std::sqrt(marks.size()));
  if (side * side == std::ssize(marks)) throw other_size(std::to_string(side));
  throw Broken{cause::square_count(marks.size())};
}

/// A mark is taken off `text`; words are left, since they may also be a move's.
std::optional<Color> take_side(std::string_view& text) {
  const std::string_view rest = after_any(text, around_marks);
  std::string_view group = next_group(rest);
  if (group.ends_with('.')) group.remove_suffix(1);
  if (group.size() == 1 && color_of_mark(group[0])) {
    text = rest.substr(1);
    return color_of_mark(group[0]);
  }
  if (group.size() == 1 && is_letter(group[0])) throw Broken{cause::bad_side(group)};
  std::size_t words = 0;
  while (words < rest.size() && !Square::parse(rest.substr(words, 2))) ++words;
  return side_in(rest.substr(0, words));
}

}  // namespace

std::optional<Color> color_of_mark(char mark) {
  mark = lower_case(mark);
  if (mark == 'x' || mark == '*' || mark == 'b') return Color::black;
  if (mark == 'o' || mark == 'w') return Color::white;
  return std::nullopt;
}

bool is_board_mark(char mark) {
  return mark == '-' || mark == '.' || mark == '_' || mark == '+' || color_of_mark(mark);
}

Board board_of(std::string_view marks) {
  Board board;
  for (int index = 0; index < Square::count; ++index) {
    if (const auto color = color_of_mark(marks.at(index))) board.discs[*color] |= Square(index).bit();
  }
  return board;
}

Broken other_size(std::string_view size) {
  return {cause::other_size(fmt::format("{0}x{0}", size.substr(0, 8)))};
}

std::optional<BoardText> find_board(std::string_view line) {
  if (std::cmp_less(std::ranges::count_if(line, is_board_mark), smallest_board)) return std::nullopt;
  for (std::string_view rest = after_any(line, around_marks); !rest.empty();
       rest = after_any(rest, around_marks)) {
    const std::string_view start = rest;
    const std::string marks = take_marks(rest);
    if (rest.size() == start.size()) rest.remove_prefix(next_group(rest).size());
    if (!looks_like_board(marks)) continue;
    check_marks(marks);
    BoardText found{board_of(marks), {}, line.substr(0, line.size() - start.size()), rest};
    found.side = marks.size() > Square::count ? color_of_mark(marks.back()) : take_side(found.after);
    if (!found.side) found.side = side_in(found.before);
    return found;
  }
  return std::nullopt;
}

std::optional<Color> side_in(std::string_view text) {
  Wording wording = wording_of(text);
  // Of "Black has passed. White to move", the last clause.
  if (wording.color && !wording.has_one_color()) {
    const std::string_view clauses = text.substr(0, text.find_last_not_of(" .!)") + 1);
    wording = wording_of(clauses.substr(clauses.find_last_of(",.;") + 1));
    if (!wording.has(Term::turn)) return std::nullopt;
  }
  // "The last move was Black's" is about the other side.
  const bool tells_turn = wording.has(Term::turn) && !wording.has(Term::family);
  if (wording.color) {
    const bool is_alone = wording.is_only({Term::black, Term::white}) && std::ranges::none_of(text, is_digit);
    return wording.has_one_color() && (tells_turn || is_alone) ? wording.color : std::nullopt;
  }
  text = after_any(text, around_marks);
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_first = rest.size() == text.size();
    const std::string_view group = next_group(rest);
    rest = after_any(rest.substr(group.size()), around_marks);
    if (group.size() == 1 && color_of_mark(group[0]) && (tells_turn || (is_first && rest.empty())))
      return color_of_mark(group[0]);
  }
  return std::nullopt;
}

bool starts_values(std::string_view text) {
  text = after_any(text, " \t;:");
  if (!Square::parse(text.substr(0, 2))) return false;
  text = after_any(text.substr(2));
  if (!text.starts_with(':')) return false;
  text = after_any(text.substr(1));
  return !text.empty() && (is_digit(text[0]) || is_any_of("+-", text[0]));
}

std::vector<MoveValue> read_values(std::string_view text, const Game& game) {
  std::vector<MoveValue> values;
  text = after_any(text, " \t;:");
  while (!text.empty()) {
    const std::string_view item = trimmed(take_until(text, ';'));
    std::string_view value = item;
    const auto square = Square::parse(trimmed(take_until(value, ':')));
    if (!square) continue;
    const auto discs = number_in<int>(trimmed(value));
    if (!discs || *discs < -Square::count || *discs > Square::count) throw Broken{cause::bad_value(item)};
    if (!game.legal_moves().contains(*square)) throw Broken{cause::value_of_illegal_move(square->text())};
    values.push_back({*square, *discs});
  }
  return values;
}

}  // namespace othello::records
