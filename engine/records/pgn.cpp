#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "engine/records/board_text.hpp"
#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "engine/records/formats.hpp"
#include "engine/records/moves.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

/// By their names in lower case.
using Tags = std::map<std::string, std::string>;

constexpr auto terminations = std::to_array<std::pair<Reason, std::string_view>>({
    {Reason::resignation, "resignation"},
    {Reason::timeout, "time forfeit"},
    {Reason::abandonment, "abandoned"},
    {Reason::agreement, "agreement"},
    {Reason::forfeit, "forfeit"},
    {Reason::adjudication, "adjudication"},
});

std::string_view tag_name(std::string_view text) {
  return leading(after_any(text.substr(1), " "),
                 [](char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; });
}

/// Where the value that begins `text` ends. Many files do not escape quotes, so one ends it only before the
/// closing bracket, and only where moves, a tag or nothing follow.
std::size_t value_end(std::string_view text) {
  std::size_t last = std::string_view::npos;
  for (std::size_t at = 0, backslashes = 0; at < text.size(); ++at) {
    const bool is_escaped = std::exchange(backslashes, text[at] == '\\' ? backslashes + 1 : 0) % 2 == 1;
    if (text[at] != '"') continue;
    const std::string_view rest = after_any(text.substr(at + 1));
    if (!rest.starts_with(']')) continue;
    last = at;
    if (!is_escaped && starts_pgn(after_any(rest.substr(1)))) break;
  }
  return last;
}

std::string pgn_unescaped(std::string_view value) {
  std::string text;
  for (; !value.empty(); value.remove_prefix(1)) {
    if (value.starts_with("\\\"") || value.starts_with("\\\\")) value.remove_prefix(1);
    text += value[0];
  }
  return clean_text(text);
}

/// Edax's spelling: row 8 first, p for Black, P for White.
Position read_fen(std::string_view fen) {
  std::string_view rows = take_until(fen, ' ');
  if (const auto count = std::ranges::count(rows, '/') + 1; count != 8)
    throw other_size(std::to_string(count));
  const auto unreadable = [] { return Broken{cause::bad_fen()}; };
  std::string marks;
  for (int row = 0; row < 8; ++row) {
    std::string cells;
    for (const char letter : take_until(rows, '/')) {
      if (!is_digit(letter) && lower_case(letter) != 'p') throw unreadable();
      const char disc = letter == 'p' ? 'X' : 'O';
      is_digit(letter) ? cells.append(letter - '0', '-') : cells.append(1, disc);
    }
    if (cells.size() != 8) throw unreadable();
    marks.insert(0, cells);
  }
  const auto turn = fen.empty() ? std::nullopt : color_of_mark(fen[0]);
  if (!turn) throw unreadable();
  return {board_of(marks), *turn};
}

std::string fen_of(const Position& position) {
  std::string fen;
  for (int row = 7; row >= 0; --row) {
    for (int column = 0; column < 8; ++column) {
      if (const auto disc = position.board.at(Square(column, row))) {
        fen += disc == Color::black ? 'p' : 'P';
      } else if (!fen.empty() && is_digit(fen.back())) {
        ++fen.back();
      } else {
        fen += '1';
      }
    }
    fen += row > 0 ? '/' : ' ';
  }
  return fen + (position.turn == Color::black ? "b" : "w") + " - - 0 1";
}

void check_type(Tags& tags) {
  constexpr auto usual = std::to_array<std::string_view>(
      {"", "normal", "standard", "othello", "reversi", "flipello", "xot", "from position"});
  if (std::ranges::count(usual, lower_case(tags["variant"])) == 0)
    throw Broken{cause::other_variant(tags["variant"])};
  for (const char* name : {"size", "boardsize"}) {
    if (const auto size = leading(tags[name], is_digit); !size.empty() && size != "8") throw other_size(size);
  }
}

Record record_of(Tags& tags) {
  constexpr int xot_plies = 8;
  const auto either = [&](const char* name, const char* other) {
    return tags[name].empty() ? tags[other] : tags[name];
  };
  Record record{
      .names = {tags["black"], tags["white"]},
      .ratings = {number_in<double>(either("blackelo", "blackrating")),
                  number_in<double>(either("whiteelo", "whiterating"))},
      .event = tags["event"],
      .round = tags["round"] == "-" ? "" : tags["round"],
      .site = tags["site"],
      .recorded_result = tags["result"],
      .opening_plies =
          number_in<int>(tags["openingplies"]).value_or(lower_case(tags["variant"]) == "xot" ? xot_plies : 0),
  };
  read_date(record, either("utcdate", "date"));
  read_utc_time(record, tags["utctime"]);
  std::string_view control = tags["timecontrol"];
  if (const auto initial = read_duration(take_until(control, '+')); initial && *initial > Millis{})
    record.clock = {*initial, read_duration(control).value_or(Millis{})};
  return record;
}

/// Reads one game to its end even after a fault, so that its remains are not taken for another.
class PgnReader {
 public:
  explicit PgnReader(Source& source) : source_(source), start_(source.offset()) {}

  Record read() {
    read_tags();
    try {
      check_type(tags_);
      if (!tags_["fen"].empty()) replay_ = Replay(read_fen(tags_["fen"]));
    } catch (const Broken& broken) {
      fail(broken);
    }
    record_ = record_of(tags_);
    while (!has_ended_ && goes_on()) read_line();
    if (is_in_comment_ || variations_ > 0) fail({cause::open_comment()});
    if (fault_) throw Broken(*fault_);

    const auto* termination = std::ranges::find(terminations, lower_case(tags_["termination"]),
                                                [](const auto& entry) { return entry.second; });
    conclude(record_, replay_.game(),
             read_score(record_.recorded_result,
                        termination == terminations.end() ? Reason::other : termination->first));
    return record_;
  }

 private:
  void fail(Broken fault) {
    if (!fault_) fault_ = std::move(fault);
  }

  std::string_view next_line() {
    if (source_.offset() - start_ > longest_record) fail(Broken::too_long());
    return source_.peek_line();
  }

  void read_tags() {
    for (int gap = 0; starts_pgn(source_.peek(256)); gap = source_.skip_blanks()) {
      const std::string_view line = next_line();
      std::string name = lower_case(tag_name(line));
      // The tags of the next game, after one without moves.
      if (gap > 1 && tags_.contains(name)) return;
      const std::size_t open = line.find('"') + 1;
      const std::size_t size = value_end(line.substr(open));
      if (size == std::string_view::npos) {
        fail({cause::open_tag(name)});
        source_.skip(line.size());
        continue;
      }
      if (!fault_) tags_[std::move(name)] = pgn_unescaped(line.substr(open, size));
      source_.skip(line.find(']', open + size) + 1);
    }
  }

  /// Many files end a game with nothing but a blank line, which the next one's tags or title follow.
  bool goes_on() {
    const bool follows_gap = source_.skip_blanks() > 1;
    if (source_.is_at_end() || starts_pgn(source_.peek(256))) return false;
    if (!follows_gap || is_in_comment_ || variations_ > 0) return true;
    const std::string line = plain_text(next_line());
    const MoveText text = scan_moves(line);
    if (text.squares > 0 && replay_.game().is_over()) return false;
    return !text.moves.empty() || !text.result.empty() || text.rest.find_first_of("{($%") == 0;
  }

  void read_line() {
    const std::string_view line = next_line();
    std::string_view rest = line.starts_with('%') ? "" : line;
    while (!rest.empty() && !has_ended_) {
      if (is_in_comment_) {
        is_in_comment_ = rest.find('}') == std::string_view::npos;
        read_comment(take_until(rest, '}'));
      } else {
        rest = read_moves(rest);
      }
    }
    source_.skip(line.size() - rest.size());
  }

  void read_comment(std::string_view comment) {
    constexpr std::string_view mark = "[%clk";
    const auto at = comment.find(mark);
    if (at == std::string_view::npos || variations_ > 0) return;
    comment.remove_prefix(at + mark.size());
    const auto left = read_duration(take_until(comment, ']'));
    if (left && std::ssize(record_.time_left) == replay_.game().ply() - 1) record_.time_left.push_back(*left);
  }

  /// Up to and including the next mark of PGN's own; returns what is left.
  std::string_view read_moves(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("{();$"), text.size());
    if (variations_ == 0) {
      const std::string plain = plain_text(text.substr(0, end));
      const MoveText found = scan_moves(plain);
      for (const WrittenMove& move : found.moves) {
        if (!fault_) fault_ = replay_.attempt(move);
      }
      if (!found.result.empty()) {
        has_ended_ = true;
        if (record_.recorded_result.empty()) record_.recorded_result = found.result;
        // Only where normalising has changed nothing is it known where the rest begins.
        return text.substr(plain == text.substr(0, end) ? end - found.rest.size() : end);
      }
      if (!found.rest.empty()) fail(replay_.not_a_move(found.rest));
    }
    if (end == text.size()) return {};
    const char mark = text[end];
    text.remove_prefix(end + 1);
    is_in_comment_ = mark == '{';
    if (mark == '(' && ++variations_ > deepest_nesting) fail(Broken::too_deep());
    if (mark == ')' && variations_ > 0) --variations_;
    if (mark == '$') text.remove_prefix(leading(text, is_digit).size());
    if (mark != ';') return text;
    // It begins a comment, unless it only stands between moves.
    return scan_moves(text.substr(0, text.find(';'))).rest.empty() ? text : "";
  }

  Source& source_;
  std::size_t start_;
  Tags tags_;
  Record record_;
  Replay replay_;
  std::optional<Broken> fault_;
  long variations_ = 0;
  bool is_in_comment_ = false;
  bool has_ended_ = false;
};

/// Passes are written, so that each pair of moves keeps its colours.
std::string moves_text(const Record& record, const std::string& result) {
  constexpr std::size_t width = 79;
  std::string text;
  std::size_t line_start = 0;
  const auto add = [&](const std::string& word) {
    if (!text.empty()) text += text.size() - line_start + word.size() < width ? ' ' : '\n';
    if (text.ends_with('\n')) line_start = text.size();
    text += word;
  };
  int turns = 0;
  const auto add_turn = [&](const std::string& move) {
    add(turns % 2 == 0 ? fmt::format("{}. {}", (turns / 2) + 1, move) : move);
    ++turns;
  };
  const Game& game = record.game;
  for (int ply = 0; ply < game.ply(); ++ply) {
    if (game.follows_pass(ply)) add_turn("--");
    add_turn(game.moves()[ply].text());
    if (!record.time_left.empty()) add(fmt::format("{{[%clk {}]}}", duration_text(record.time_left[ply])));
  }
  add(result);
  return text;
}

}  // namespace

bool starts_pgn(std::string_view text) {
  if (!text.starts_with('[')) return false;
  text = text.substr(0, 128);
  const std::string_view name = tag_name(text);
  return !name.empty() && after_any(text.substr(text.find(name) + name.size()), " \t").starts_with('"');
}

Record read_pgn(Source& source) {
  return PgnReader(source).read();
}

std::string write_pgn(const Record& record) {
  std::string text;
  const auto add = [&](std::string_view name, std::string_view value) {
    text += fmt::format("[{} \"", name);
    for (const char letter : value.empty() ? "?" : value)
      text += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
    text += "\"]\n";
  };
  std::string date = record.date.empty() ? "????" : dotted_date(record);
  while (date.size() < 10 && (date.starts_with("????") || leading(date, is_digit).size() == 4)) date += ".??";
  const auto& result = record.result;
  const std::string score = result ? fmt::format("{}-{}", result->score.black, result->score.white) : "*";

  add("Event", record.event);
  add("Site", record.site);
  add("Date", date);
  if (!record.round.empty()) add("Round", record.round);
  for (const Color color : both_colors) add(title(color), record.names[color]);
  add("Result", score);
  if (!record.utc_time.empty()) add("UTCTime", record.utc_time);
  for (const Color color : both_colors) {
    if (const auto rating = record.ratings[color])
      add(fmt::format("{}Elo", title(color)), fmt::to_string(*rating));
  }
  if (const auto& clock = record.clock)
    add("TimeControl", seconds_text(clock->initial) + "+" + seconds_text(clock->increment));
  if (result && result->reason != Reason::other) {
    const auto* named =
        std::ranges::find(terminations, result->reason, [](const auto& entry) { return entry.first; });
    add("Termination", named == terminations.end() ? "normal" : named->second);
  }
  if (record.opening_plies > 0) add("OpeningPlies", fmt::to_string(record.opening_plies));
  if (record.game.start() != Position::standard(Color::black)) {
    add("SetUp", "1");
    add("FEN", fen_of(record.game.start()));
  }
  return text + "\n" + moves_text(record, score) + "\n\n";
}

}  // namespace othello::records
