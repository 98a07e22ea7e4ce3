#include "engine/records/moves.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr auto pass_words = std::to_array<std::string_view>({"pass", "pa", "ps", "--", "@@@@"});

// Each of these gives the length of that thing at the start of `text`, or 0.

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

/// 33-31, 20 - 44, 1/2-1/2 or *, but not a part of a date.
std::size_t result_size(std::string_view text) {
  for (const std::string_view word : {"*", "1/2-1/2"}) {
    if (text.starts_with(word)) return word.size();
  }
  const std::string_view first = leading(text, is_digit);
  std::string_view rest = after_any(text.substr(first.size()), " ");
  if (first.empty() || first.size() > 2 || rest.empty() || !is_any_of("-:", rest[0])) return 0;
  rest = after_any(rest.substr(1), " ");
  const std::string_view second = leading(rest, is_digit);
  rest.remove_prefix(second.size());
  if (second.empty() || second.size() > 2) return 0;
  if (rest.size() > 1 && is_any_of("-:.", rest[0]) && is_digit(rest[1])) return 0;
  const std::size_t size = text.size() - rest.size();
  const bool adds_up =
      number_in<int>(first).value_or(0) + number_in<int>(second).value_or(0) == Square::count;
  return adds_up || size == first.size() + 1 + second.size() ? size : 0;
}

/// What may follow a number that is a time.
std::size_t unit_size(std::string_view text) {
  constexpr auto units = std::to_array<std::string_view>({"s", "ms", "sec", "secs", "m", "min", "秒", "分"});
  const std::string_view rest = after_any(text, " ");
  const std::string_view word = leading_word(rest);
  const bool is_slip = rest.size() < text.size() && !leading(rest.substr(word.size()), is_digit).empty();
  return std::ranges::count(units, word) > 0 && !is_slip ? text.size() - rest.size() + word.size() : 0;
}

/// PlayStrategy writes P@f4, and counts rows from the bottom.
std::optional<Square> dropped_disc(std::string_view text) {
  if (text.size() < 4 || lower_case(text[0]) != 'p' || text[1] != '@' || square_size(text.substr(2)) == 0)
    return std::nullopt;
  const Square square = Square::parse(text.substr(2, 2)).value_or(Square());
  return Square(square.column(), 7 - square.row());
}

Cause no_opening_move(Square square) {
  const std::string name = square.text();
  if (name == "c2" || name == "b3") return cause::opens_other_size(name, "6x6");
  if (name == "g6" || name == "f7") return cause::opens_other_size(name, "10x10");
  return cause::no_opening_move(name);
}

/// Each `take_` function takes its kind of thing off the text, if that comes next.
class MoveScanner {
 public:
  explicit MoveScanner(std::string_view text) : text_(text) {}

  MoveText scan() {
    while (!text_.empty() && found_.result.empty() &&
           (take_move() || take_result() || take_number() || take_separator() || take_remark() ||
            take_color_mark() || take_word())) {
    }
    found_.rest = text_;
    // Colours and numbers go with every move or with none. One by itself is a name, or a slip for a square.
    if (colored_ < found_.squares) {
      for (WrittenMove& move : found_.moves) move.color.reset();
    }
    if (first_mark_ && marked_ < found_.squares) stop_at(*first_mark_);
    if (lone_number_ && numbers_ == 1 && found_.squares > 2 && lone_number_->moves < found_.moves.size())
      stop_at(*lone_number_);
    return std::move(found_);
  }

 private:
  struct Place {
    std::string_view text;
    std::size_t moves = 0;
  };

  Place here() const { return {text_, found_.moves.size()}; }

  void stop_at(const Place& place) {
    found_.moves.resize(place.moves);
    found_.squares = static_cast<int>(
        std::ranges::count_if(found_.moves, [](const WrittenMove& move) { return move.square.has_value(); }));
    found_.result = {};
    found_.rest = place.text;
  }

  bool skip(std::size_t size) {
    if (size > 0) last_ = text_[size - 1];
    text_.remove_prefix(size);
    return size > 0;
  }

  bool add(std::optional<Square> square, std::size_t size) {
    found_.is_spaced |= std::exchange(follows_gap_, false) && !found_.moves.empty();
    found_.squares += square ? 1 : 0;
    colored_ += square && color_ ? 1 : 0;
    found_.moves.push_back({square, std::exchange(color_, std::nullopt)});
    return skip(size);
  }

  bool take_move() {
    if (square_size(text_) > 0) return add(Square::parse(text_.substr(0, 2)), 2);
    if (const auto square = dropped_disc(text_)) return add(square, 4);
    const std::size_t pass = pass_size(text_);
    return pass > 0 && add(std::nullopt, pass);
  }

  /// With a colon it is a time, unless it alone ends a whole line of moves.
  bool take_result() {
    const std::string_view result = text_.substr(0, result_size(text_));
    if (result.empty()) return false;
    const bool ends_line = after_any(text_.substr(result.size()), " \t)]").empty();
    const bool may_be_time = has_times_ || !ends_line || found_.squares == 1 || found_.squares == 2;
    if (is_any_of(result, ':') && may_be_time) return false;
    found_.result = result;
    return skip(result.size());
  }

  bool take_number() {
    if (!is_digit(text_[0])) return false;
    std::size_t size = leading(text_, is_digit).size();
    const int number = number_in<int>(text_.substr(0, size)).value_or(0);
    const std::size_t digits = size;
    while (size + 1 < text_.size() && is_any_of(digits == 4 || size > digits ? "-:." : ":.", text_[size]) &&
           is_digit(text_[size + 1]))
      size += 1 + leading(text_.substr(size + 1), is_digit).size();
    size += unit_size(text_.substr(size));
    const std::string_view rest = text_.substr(size);
    // As in 5f.
    if (leading(rest, is_letter).size() == 1 && square_size(rest) == 0) return false;
    has_times_ |= size > digits;
    if (found_.moves.empty() && size == digits && numbers_ == 0) found_.first_number = number;
    if (size == digits && last_ == ' ' && rest.starts_with(' ') && !found_.moves.empty())
      lone_number_ = here();
    ++numbers_;
    return skip(size);
  }

  bool take_separator() {
    if (!is_any_of(" \t\n,;.:-/|!?+>)}]\"'", text_[0])) return false;
    follows_gap_ = true;
    return skip(1);
  }

  /// Brackets that hold nothing but moves may be a variation, or the game itself, so scanning stops there.
  bool take_remark() {
    if (!is_any_of("({[", text_[0])) return false;
    constexpr std::size_t longest = 200;
    const std::size_t end = text_.substr(1, longest).find_first_of("(){}[]");
    const bool is_closed = end != std::string_view::npos && is_any_of(")}]", text_[end + 1]);
    const std::string_view remark = text_.substr(1, is_closed ? end : 0);
    const MoveText inside = scan_moves(remark);
    if (inside.rest.empty() || (inside.squares > 0 && found_.moves.empty()) || inside.squares > 2) {
      const bool is_variation =
          (inside.squares > 0 || !is_closed) && text_[0] != '[' && !found_.moves.empty();
      follows_gap_ = true;
      return !is_variation && skip(1);
    }
    for (std::size_t at = 0; at < remark.size() && found_.in_remark.empty(); ++at)
      found_.in_remark = remark.substr(at, square_size(remark.substr(at)));
    return skip(end + 2);
  }

  /// As in "B f5" or "●f5". B is Black in English and White in French, so these tell no colour.
  bool take_color_mark() {
    if (!is_any_of("BWNSXO", text_[0])) return false;
    const std::string_view rest = after_any(text_.substr(1), " :[");
    if (square_size(rest) == 0 && pass_size(rest) == 0) return false;
    if (!first_mark_) first_mark_ = here();
    ++marked_;
    return skip(1);
  }

  /// As in "Black plays", "Zug" or "パス".
  bool take_word() {
    const std::string_view word = leading_word(text_);
    const Wording wording = wording_of(word);
    if (word.empty() || !wording.is_only({Term::black, Term::white, Term::pass, Term::turn, Term::moves}))
      return false;
    if (wording.keeps_to({}) && (!color_ || word.size() == 1)) return false;
    if (wording.color) color_ = wording.color;
    return wording.has(Term::pass) ? add(std::nullopt, word.size()) : skip(word.size());
  }

  std::string_view text_;
  MoveText found_;
  char last_ = ' ';
  bool follows_gap_ = false;
  bool has_times_ = false;
  /// Of the move to come.
  std::optional<Color> color_;
  int colored_ = 0;
  int marked_ = 0;
  int numbers_ = 0;
  std::optional<Place> first_mark_;
  std::optional<Place> lone_number_;
};

}  // namespace

MoveText scan_moves(std::string_view text) {
  return MoveScanner(text).scan();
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
  if (game_.is_over()) return at_next_move(cause::after_the_end(square.text()));
  const Color turn = game_.turn();
  if (move.color.value_or(turn) != turn) {
    return at_next_move(cause::out_of_turn(title(opponent(turn)), square.text(), title(turn)));
  }
  if (!game_.play(square)) {
    return at_next_move(game_.board().at(square) ? cause::square_taken(square.text())
                                                 : cause::flips_nothing(square.text(), title(turn)));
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
  return at_next_move(cause::needless_pass(title(game_.turn())));
}

void Replay::play(const WrittenMove& move) {
  if (auto broken = attempt(move)) throw std::move(*broken);
}

Broken Replay::not_a_move(std::string_view text) const {
  const std::string_view row = leading(text.substr(std::min<std::size_t>(1, text.size())), is_digit);
  const int number = number_in<int>(row).value_or(0);
  if (number >= 1 && number <= 12 && lower_case(text[0]) >= 'a' && lower_case(text[0]) <= 'l' &&
      (number > 8 || lower_case(text[0]) > 'h')) {
    return at_next_move(cause::off_the_board(text.substr(0, 1 + row.size())));
  }
  return at_next_move(cause::not_a_move(text.substr(0, text.find_first_of(" \t\n,"))));
}

}  // namespace othello::records
