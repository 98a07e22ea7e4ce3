#include "engine/records/transcript.hpp"

#include <algorithm>

#include "engine/records/fields.hpp"
#include "engine/records/moves.hpp"
#include "engine/records/obf.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_in_word(char letter) {
  return is_letter(letter) || is_digit(letter);
}

/// From the first word that could be a move or a slip for one, such as x5; empty if there is none.
std::string_view stray_move(std::string_view text) {
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    const bool starts_word = at == 0 || !is_in_word(text[at - 1]);
    if (starts_word && is_letter(text[at]) && is_digit(text[at + 1])) return text.substr(at);
    if (Square::parse(text.substr(at, 2)) && Square::parse(text.substr(at + 2, 2))) return text.substr(at);
  }
  return {};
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

/// A line's moves, and any label before them, such as "Game 3:".
struct Labelled {
  std::string_view label;
  MoveText text;
};

std::optional<Labelled> find_moves(std::string_view line) {
  // Fewer would make a game of a title such as "Replies to f5 d6".
  constexpr int least_after_label = 3;
  for (std::string_view rest = line; !rest.empty();) {
    const MoveText text = scan_moves(rest);
    // A lone move counts unless words follow it, as in "B2 league"; in f5x6 it does, to be reported.
    const std::size_t end = line.size() - text.rest.size();
    const bool is_lone_word = text.squares == 1 && !text.rest.empty() && !is_in_word(line[end - 1]) &&
                              stray_move(text.rest).empty();
    const bool has_label = rest.size() < line.size();
    if (text.squares >= (has_label ? least_after_label : 1) && !is_lone_word)
      return Labelled{line.substr(0, line.size() - rest.size()), text};
    const std::size_t word = leading(text.rest, is_letter).size();
    const bool is_stuck = text.rest.size() == rest.size();
    rest = text.rest.substr(is_stuck ? std::max<std::size_t>(word, 1) : 0);
  }
  return std::nullopt;
}

/// What looks like a move in a line's label, or straddles its end, as x5 does. "R1:" is only a label.
std::string_view slip_before(std::string_view line, std::string_view label) {
  const bool is_numbered = after_any(line.substr(label.size()), "0123456789").find_first_of(":.)") == 0;
  const std::string_view start = line.substr(0, label.size() + (is_numbered ? 0 : 1));
  const std::string_view stray = stray_move(start);
  return stray.empty() ? stray : line.substr(start.size() - stray.size());
}

/// Plays one line's moves. Words may follow them, such as an opening's name, but nothing like a move.
void play_line(Replay& replay, std::string_view line, const MoveText& text) {
  for (const WrittenMove& move : text.moves) replay.play(move);
  if (text.rest.empty()) return;
  const std::size_t end = line.size() - text.rest.size();
  const bool is_attached = end > 0 && is_in_word(line[end - 1]) && text.result.empty();
  const bool is_fragment = text.result.empty() && is_letter(text.rest[0]) && trimmed(text.rest).size() <= 2;
  if (is_attached || is_fragment || !stray_move(text.rest).empty()) throw replay.not_a_move(text.rest);
}

Record record_of(const Game& game, std::string_view result) {
  Record record{.recorded_result = std::string(result)};
  conclude(record, game, read_score(result));
  return record;
}

/// A cell, or a line with a start position: nothing continues it.
Record read_whole(std::string_view text) {
  const auto start = take_position(text);
  Replay replay(start);
  if (start && text.find(':') != npos) {
    Record record = record_of(replay.game(), {});
    record.move_values = read_values(text, replay.game());
    return record;
  }
  const MoveText moves = scan_moves(text);
  if (!start && moves.squares == 0)
    throw text.empty() ? Broken{"the row has no moves"} : replay.not_a_move(text);
  play_line(replay, text, moves);
  return record_of(replay.game(), moves.result);
}

/// How many of the moves can be played.
std::size_t progress(Replay replay, const MoveText& text) {
  return std::ranges::find_if(text.moves,
                              [&](const WrittenMove& move) { return replay.attempt(move).has_value(); }) -
         text.moves.begin();
}

/// A game that may go on in the next line: wrapped, or written a move or a pair of moves to a line.
class Wrapped {
 public:
  explicit Wrapped(const MoveText& first)
      : is_spaced_(first.is_spaced), is_single_(first.moves.size() == 1) {}

  /// The rules nearly always tell. Where a line would be legal either way, the layout does.
  bool goes_on_with(const Replay& replay, const MoveText& text, bool follows_gap) {
    const std::size_t as_new = progress(Replay(), text);
    const std::size_t as_more = progress(replay, text);
    const bool is_numbered_on = text.first_number > 1 && text.moves.size() <= 2;
    bool goes_on = as_more > as_new;
    if (as_more == as_new && as_new < text.moves.size()) {
      goes_on = is_numbered_on || (lines_ > 1 && !follows_gap);
    } else if (as_more == as_new && text.first_number != 1) {
      const bool is_like_before = lines_ > 1 || is_spaced_ || (is_single_ && text.moves.size() == 1);
      goes_on = is_numbered_on || (is_like_before && follows_gap == is_double_spaced_);
    }
    if (!goes_on) return false;
    ++lines_;
    is_double_spaced_ = follows_gap;
    return true;
  }

  /// After a fault, whether the line is more of the same game.
  bool leaves_over(const MoveText& text) const {
    return (text.first_number > 1 && text.moves.size() <= 2) ||
           (lines_ > 1 && progress(Replay(), text) < std::min<std::size_t>(text.moves.size(), 4));
  }

 private:
  int lines_ = 1;
  bool is_spaced_;
  bool is_single_;
  bool is_double_spaced_ = false;
};

/// The next line without its comment, if it begins with moves and is of a sane length.
std::optional<std::string> peek_moves(Source& source) {
  constexpr std::size_t longest = 1024;
  std::string_view text = source.peek(longest).substr(0, longest);
  if (text.size() == longest && text.find('\n') == npos) return std::nullopt;
  const std::string_view line = without_comment(take_until(text, '\n'));
  const MoveText moves = scan_moves(line);
  if (moves.moves.empty() || starts_board(line)) return std::nullopt;
  return std::string(line);
}

}  // namespace

std::optional<Record> LineReader::read() {
  const std::string line(trimmed(source_.peek_line()));
  std::size_t size = 0;
  const auto row = table_ ? peek_row(*table_, size) : std::nullopt;
  const auto header = find_moves(line)
                          ? std::nullopt
                          : Table::with_header(source_.indent() + std::string(source_.peek_line()));
  const bool is_empty_row = after_any(line, " \t,;|\"").empty();

  if (table_ && row && row->size() > 1 && !is_empty_row && !(header && header->names_moves())) {
    const auto cell = table_->moves_in(*row);
    if (cell || (table_->names_moves() && table_->fits(*row) && header)) {
      source_.skip(size);
      Record record = read_whole(cell.value_or(""));
      table_->describe(record, *row);
      return record;
    }
  }
  source_.skip_line();
  if (is_empty_row) return std::nullopt;
  auto record = read_plain(line);
  if (!record && header) table_ = header;
  return record;
}

/// A quoted cell may span lines. `size` is what the row takes up.
std::optional<Table::Row> LineReader::peek_row(const Table& table, std::size_t& size) {
  constexpr std::size_t most_beyond_a_line = 16384;
  const std::string indent = source_.indent();
  size = source_.peek_line().size();
  auto row = first_row(indent + std::string(source_.peek_line()), table.delimiter());
  if (!row) row = first_row(indent + std::string(source_.peek(size + most_beyond_a_line)), table.delimiter());
  if (!row) return std::nullopt;
  size = row->size - indent.size();
  return std::move(row->cells);
}

std::optional<Record> LineReader::read_plain(const std::string& whole_line) {
  const std::string_view line = without_comment(whole_line);
  if (starts_board(line)) return read_whole(line);
  const auto first = find_moves(line);
  if (!first) return std::nullopt;

  Replay replay;
  Wrapped wrapped(first->text);
  std::string result(first->text.result);
  try {
    if (const auto stray = slip_before(line, first->label); !stray.empty()) throw replay.not_a_move(stray);
    play_line(replay, line, first->text);
    while (result.empty() && !replay.game().is_over()) {
      const bool follows_gap = source_.skip_blanks() > 0;
      const auto next = peek_moves(source_);
      const MoveText text = scan_moves(next ? *next : std::string_view());
      if (!next || !wrapped.goes_on_with(replay, text, follows_gap)) break;
      source_.skip_line();
      play_line(replay, *next, text);
      result = text.result;
    }
  } catch (const Broken&) {
    for (source_.skip_blanks(); const auto next = peek_moves(source_); source_.skip_blanks()) {
      if (!wrapped.leaves_over(scan_moves(*next))) break;
      source_.skip_line();
    }
    throw;
  }
  return record_of(replay.game(), result);
}

std::string write_transcript(const Record& record) {
  const Game& game = record.game;
  const bool tells_its_start = has_standard_start(game) && game.ply() > 0;
  return (tells_its_start ? "" : lower_case(game.start().text()) + ";") + game.transcript() + "\n";
}

}  // namespace othello::records
