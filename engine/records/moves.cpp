#include "engine/records/moves.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::records {
namespace {

constexpr auto pass_words = std::to_array<std::string_view>({"pass", "pa", "ps", "--", "@@@@"});

// Each of these gives the length of that thing at the start of `text`, or 0.

std::size_t separator_size(std::string_view text) {
  constexpr std::string_view single = " \t\n,;.:-/|!?+>)[]\"'\xa0\x96";
  if (single.find(text.front()) != std::string_view::npos) return 1;
  for (const std::string_view wide : {"\u00a0", "\u2013", "\u2014", "\u2026", "\u2192", "\u3000"}) {
    if (text.starts_with(wide)) return wide.size();
  }
  return 0;
}

/// Not in a10, or where a digit has slipped in; but "d62." is d6 and the next move's number.
std::size_t square_size(std::string_view text) {
  if (!Square::parse(text.substr(0, 2))) return 0;
  const std::string_view digits = leading(text.substr(2), is_digit);
  return digits.empty() || (digits[0] != '0' && text.substr(2 + digits.size()).starts_with('.')) ? 2 : 0;
}

/// Not the start of a word such as "Parallel".
std::size_t pass_size(std::string_view text) {
  const std::string start = lower_case(text.substr(0, 4));
  for (const std::string_view word : pass_words) {
    if (!start.starts_with(word)) continue;
    const std::string_view rest = text.substr(word.size());
    if (rest.empty() || !is_letter(rest[0]) || square_size(rest) > 0 || lower_case(rest[0]) == 'p')
      return word.size();
  }
  return 0;
}

std::size_t result_size(std::string_view text) {
  for (const std::string_view word : {"*", "1/2-1/2", "\u00bd-\u00bd"}) {
    if (text.starts_with(word)) return word.size();
  }
  const std::size_t first = leading(text, is_digit).size();
  if (first == 0 || first == text.size() || (text[first] != '-' && text[first] != ':')) return 0;
  const std::size_t second = leading(text.substr(first + 1), is_digit).size();
  return second == 0 ? 0 : first + 1 + second;
}

/// PlayStrategy writes P@f4, and counts rows from the bottom.
std::optional<Square> dropped_disc(std::string_view text) {
  if (text.size() < 4 || lower_case(text[0]) != 'p' || text[1] != '@' || square_size(text.substr(2)) == 0)
    return std::nullopt;
  const Square square = Square::parse(text.substr(2, 2)).value_or(Square());
  return Square(square.column(), 7 - square.row());
}

std::string no_opening_move(Square square) {
  const std::string name = square.text();
  if (name == "c2" || name == "b3") return name + " opens a game on a 6x6 board, and only 8x8 is supported";
  if (name == "g6" || name == "f7") return name + " opens a game on a 10x10 board, and only 8x8 is supported";
  return name + " cannot open a game from the standard start";
}

}  // namespace

MoveText scan_moves(std::string_view text) {
  MoveText found;
  bool follows_gap = false;
  const auto add = [&](std::optional<Square> square, std::size_t size) {
    found.is_spaced |= std::exchange(follows_gap, false) && !found.moves.empty();
    found.moves.push_back({square});
    found.squares += square ? 1 : 0;
    text.remove_prefix(size);
  };
  while (!text.empty() && found.result.empty()) {
    if (square_size(text) > 0) {
      add(Square::parse(text.substr(0, 2)), 2);
    } else if (const auto square = dropped_disc(text)) {
      add(square, 4);
    } else if (const std::size_t pass = pass_size(text)) {
      add(std::nullopt, pass);
    } else if (const std::size_t result = result_size(text)) {
      found.result = text.substr(0, result);
      text.remove_prefix(result);
    } else if (const std::string_view number = leading(text, is_digit); !number.empty()) {
      if (found.moves.empty()) found.first_number = number_in<int>(number).value_or(0);
      text.remove_prefix(number.size());
    } else if (const std::size_t separator = separator_size(text)) {
      follows_gap = true;
      text.remove_prefix(separator);
    } else {
      break;
    }
  }
  found.rest = text;
  return found;
}

bool is_pass_word(std::string_view word) {
  return word.empty() || word == "-" || std::ranges::count(pass_words, lower_case(word)) > 0;
}

std::optional<Broken> Replay::attempt(const WrittenMove& move) {
  if (!move.square) return pass(move.color);
  const Square square = *move.square;
  if (!knows_start_) {
    const bool opens_for_white = Position::standard(Color::white).legal_moves().contains(square);
    const Game game(Position::standard(move.color.value_or(opens_for_white ? Color::white : Color::black)));
    if (!game.legal_moves().contains(square)) return at_next_move(no_opening_move(square));
    game_ = game;
    knows_start_ = true;
  }
  if (game_.is_over()) return at_next_move(square.text() + " comes after the end of the game");
  const Color turn = game_.turn();
  if (move.color.value_or(turn) != turn) {
    return at_next_move(
        fmt::format("{} plays {}, but it is {}'s turn", title(opponent(turn)), square.text(), title(turn)));
  }
  if (!game_.play(square)) {
    return at_next_move(game_.board().at(square)
                            ? square.text() + " is taken"
                            : fmt::format("{} flips no disc for {}", square.text(), title(turn)));
  }
  is_pass_written_ = false;
  return std::nullopt;
}

std::optional<Broken> Replay::pass(std::optional<Color> color) {
  if (game_.is_over()) return std::nullopt;
  if (game_.passed() && !is_pass_written_ && color != game_.turn()) {
    is_pass_written_ = true;
    return std::nullopt;
  }
  return at_next_move(fmt::format("a pass is written, but {} has a legal move", title(game_.turn())));
}

void Replay::play(const WrittenMove& move) {
  if (auto broken = attempt(move)) throw std::move(*broken);
}

Broken Replay::not_a_move(std::string_view text) const {
  const std::string_view row = leading(text.substr(std::min<std::size_t>(1, text.size())), is_digit);
  const int number = number_in<int>(row).value_or(0);
  if (number >= 1 && number <= 12 && lower_case(text[0]) >= 'a' && lower_case(text[0]) <= 'l' &&
      (number > 8 || lower_case(text[0]) > 'h')) {
    return at_next_move(fmt::format("{}{} is off the board, and only 8x8 is supported", text[0], row));
  }
  return at_next_move(quote(text.substr(0, text.find_first_of(blanks))) + " is not a move");
}

}  // namespace othello::records
