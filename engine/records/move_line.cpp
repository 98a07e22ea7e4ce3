#include "engine/records/move_line.hpp"

#include <algorithm>
#include <charconv>

#include "engine/records/board_text.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_in_word(char letter) {
  return is_letter(letter) || is_digit(letter);
}

/// Never empty, unless `text` is.
std::string_view next_word(std::string_view text) {
  return text.substr(0,
                     std::max({leading(text, is_in_word).size(), leading_word(text).size(), std::size_t{1}}));
}

std::size_t squares_within(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = 0; at < text.size(); ++at) count += Square::parse(text.substr(at, 2)) ? 1 : 0;
  return count;
}

/// A square, or what mistyping one gives: x5, ff4, d66, 5f, or such a slip among joined moves.
bool is_like_move(std::string_view word) {
  const std::size_t letters = std::ranges::count_if(word, is_letter);
  const std::size_t digits = std::ranges::count_if(word, is_digit);
  if (word.size() <= 3) return letters > 0 && digits > 0 && (is_letter(word[0]) || word.size() == 2);
  return 2 * squares_within(word) + 2 >= word.size() || squares_within(word) * 3 >= word.size();
}

/// The first such word of `text`, or its first square.
std::string_view find_like_move(std::string_view text) {
  std::string_view found;
  for (; !text.empty(); text.remove_prefix(next_word(text).size())) {
    const std::string_view word = next_word(text);
    if (!is_like_move(word)) continue;
    if (Square::parse(word) || squares_within(word) > 1) return word;
    if (found.empty()) found = word;
  }
  return found;
}

/// Words may follow the moves, such as an opening's name, but no square.
void judge_rest(MoveLine& found, std::string_view line) {
  const std::string_view rest = found.text.rest;
  if (rest.empty()) return;
  const std::string_view word = next_word(rest);
  const std::string_view later = find_like_move(rest);
  const bool is_attached = is_in_word(word[0]) && is_in_word(line[line.size() - rest.size() - 1]);
  const bool is_fragment = is_letter(rest[0]) && trimmed(rest).size() <= (word.size() == 1 ? 3 : 2);
  const bool is_mistyped = found.text.result.empty() && (is_attached || is_fragment || is_like_move(word));
  if (is_mistyped || Square::parse(later) || squares_within(later) > 1) {
    found.slip = rest;
    found.text.is_spaced |= !is_attached;
  } else if (!later.empty()) {
    found.stray = later;
  }
}

bool is_doubtful(const MoveLine& found) {
  const std::size_t squares = found.text.squares + squares_within(found.slip);
  if (!found.label.empty()) {
    const bool is_titled = found.label.find(':') != npos && found.text.rest.empty();
    return squares < (is_titled ? 2 : 3);
  }
  if (squares == 0) return !found.slip.empty() && trimmed(found.slip) != next_word(found.slip);
  return squares == 1 && !found.text.rest.empty() && found.slip.empty() && found.text.first_number == 0;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (; !text.empty(); text.remove_prefix(1)) {
    unsigned char byte = text[0] == '+' ? ' ' : text[0];
    const std::string_view digits = text.substr(1, 2);
    unsigned char coded = 0;
    if (byte == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), coded, 16).ptr == digits.end()) {
      byte = coded;
      text.remove_prefix(2);
    }
    decoded += static_cast<char>(byte);
  }
  return plain_text(decoded);
}

bool is_like_board(std::string_view text) {
  return std::ranges::count_if(text, is_board_mark) >= Square::count - 4;
}

/// Sites differ in where they put a game, so each part of the link is judged by its content.
std::string game_in_link(std::string_view link) {
  std::string board;
  std::string side;
  std::string named_moves;
  std::string moves;
  for (Wording key; !link.empty();) {
    const std::size_t size = std::min(link.find_first_of("/?&=#"), link.size());
    std::string part = percent_decoded(link.substr(0, size));
    // Without an ending such as .html.
    if (const auto dot = part.rfind('.');
        dot < part.size() && !is_like_board(part) && squares_within(part.substr(dot)) == 0)
      part.erase(dot);
    link.remove_prefix(std::min(size + 1, link.size()));
    const std::size_t squares = squares_within(part);
    if (is_like_board(part)) {
      board += part + " ";
    } else if (key.has(Term::turn) && side_in(part)) {
      side = part + " ";
    } else if (squares > 0 && key.has(Term::moves)) {
      named_moves += part + " ";
    } else if (squares > 1 && !key.has(Term::other) &&
               (8 * squares >= 3 * part.size() || scan_moves(part).rest.empty())) {
      moves += part + " ";
    }
    key = wording_of(part);
  }
  return board + (board.empty() ? "" : side) + (named_moves.empty() ? moves : named_moves);
}

}  // namespace

std::string MoveLine::first_word() const {
  for (const WrittenMove& move : text.moves) {
    if (move.square) return move.square->text();
  }
  return std::string(slip.empty() ? stray : next_word(slip));
}

std::optional<MoveLine> find_moves(std::string_view line) {
  MoveLine found;
  std::size_t label_size = 0;
  for (std::string_view rest = line; !rest.empty();) {
    found.text = scan_moves(rest);
    found.label = line.substr(0, label_size);
    if (found.text.squares > 0) {
      judge_rest(found, line);
      found.is_doubtful = is_doubtful(found);
      return found;
    }
    rest = found.text.rest;
    if (!found.text.result.empty() || rest.empty()) continue;
    const std::string_view word = next_word(rest);
    const std::string_view after = rest.substr(word.size());
    // "R1:" is only a label. At the start of a line, a column's letter is a slip also without its digit.
    const bool lacks_digit = word.size() <= 2 && word[0] >= 'a' && word[0] <= 'h' && label_size == 0;
    if ((is_like_move(word) || lacks_digit) && after.substr(0, 1).find_first_of(":).") != 0) {
      const MoveText next = scan_moves(after.substr(0, 64));
      if (next.squares > 0 || squares_within(word) > 1 || next.rest.empty()) {
        found.slip = rest;
        found.is_doubtful = is_doubtful(found);
        return found;
      }
      if (found.stray.empty() && !lacks_digit) found.stray = word;
    }
    rest = after;
    label_size = line.size() - rest.size() + (rest.starts_with(':') ? 1 : 0);
  }
  if (!found.stray.empty()) return MoveLine{.label = line, .stray = found.stray, .is_doubtful = true};
  // A pass may have a line to itself.
  const bool is_pass = label_size == 0 && found.text.moves.size() == 1;
  return is_pass ? std::optional(found) : std::nullopt;
}

std::string_view without_comment(std::string_view line) {
  if (line.starts_with('%')) return {};
  for (auto at = line.find_first_of("#/"); at != npos; at = line.find_first_of("#/", at + 1)) {
    const std::string_view rest = line.substr(at + 1);
    const bool follows_blank = at == 0 || line[at - 1] == ' ' || line[at - 1] == '\t';
    if (follows_blank && (line[at] == '/' ? rest.starts_with('/') : leading(rest, is_digit).empty()))
      return line.substr(0, at);
  }
  return line;
}

std::string without_links(std::string line) {
  const auto has_link = [](std::string_view text) {
    return text.find("://") != npos || text.find('=', text.find('?')) != npos || text.starts_with("www.");
  };
  if (!has_link(line) && line.find("www.") == npos) return line;
  std::string text;
  for (std::string_view rest = line; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(" \t\"<>"));
    text += has_link(word) ? game_in_link(word) : std::string(word);
    text += rest.size() > word.size() ? " " : "";
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
  }
  return text;
}

}  // namespace othello::records
