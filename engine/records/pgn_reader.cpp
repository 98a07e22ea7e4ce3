#include <algorithm>
#include <array>
#include <map>
#include <utility>
#include <vector>

#include "engine/records/board_text.hpp"
#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "engine/records/formats.hpp"
#include "engine/records/moves.hpp"
#include "engine/records/pgn_tags.hpp"
#include "engine/records/vocabulary.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

/// By their names in lower case.
using Tags = std::map<std::string, std::string>;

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
  PgnReader(Source& source, Notes& notes)
      : source_(source), start_(source.offset()), annotations_(notes, source.line()) {}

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
    if (comment_ || !variations_.empty()) fail({cause::open_comment()});
    if (fault_) throw Broken(*fault_);

    const auto* termination = std::ranges::find(terminations, lower_case(tags_["termination"]),
                                                [](const auto& entry) { return entry.second; });
    conclude(record_, replay_.game(),
             read_score(record_.recorded_result,
                        termination == terminations.end() ? Reason::other : termination->first));
    record_.tree = annotations_.finish(record_.game);
    return record_;
  }

 private:
  struct Variation {
    Replay replay;
    bool is_cut_short = false;
    bool has_moves = false;
    /// A comment before its first move, which goes to that.
    std::string preface;
  };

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
    if (comment_ && !fault_) *comment_ += follows_gap ? "\n\n" : "\n";
    if (!follows_gap || comment_ || !variations_.empty()) return true;
    const std::string line = plain_text(next_line());
    const MoveText text = scan_moves(line);
    if (text.squares > 0 && replay_.game().is_over()) return false;
    return !text.moves.empty() || !text.result.empty() || text.rest.find_first_of("{($%") == 0;
  }

  void read_line() {
    const std::string_view line = next_line();
    std::string_view rest = line.starts_with('%') && !comment_ ? "" : line;
    while (!rest.empty() && !has_ended_) rest = comment_ ? read_comment(*comment_, rest) : read_moves(rest);
    source_.skip(line.size() - rest.size());
  }

  /// Up to and including its closing brace; returns what is left.
  std::string_view read_comment(std::string& comment, std::string_view text) {
    const bool ends = is_any_of(text, '}');
    const std::string_view part = take_until(text, '}');
    if (!fault_) comment += part;
    if (ends) end_comment(std::exchange(comment_, std::nullopt).value_or(""));
    return text;
  }

  /// What stands in [% ] is for programs.
  void end_comment(std::string_view comment) {
    std::string words;
    for (std::size_t at = 0; (at = comment.find("[%")) != std::string_view::npos;) {
      words += comment.substr(0, at);
      comment.remove_prefix(at + 2);
      const std::string_view command = take_until(comment, ']');
      const auto left = command.starts_with("clk") ? read_duration(command.substr(3)) : std::nullopt;
      if (left && variations_.empty() && std::ssize(record_.time_left) == replay_.game().ply() - 1)
        record_.time_left.push_back(*left);
    }
    words += comment;
    if (variations_.empty()) return annotations_.add_comment(replay_.game(), words);
    Variation& variation = variations_.back();
    if (!variation.has_moves) {
      variation.preface += words + "\n";
    } else if (!variation.is_cut_short) {
      annotations_.add_comment(variation.replay.game(), words);
    }
  }

  /// It takes the place of the last move.
  void open_variation() {
    if (std::ssize(variations_) == deepest_nesting) return fail(Broken::too_deep());
    const Game& line = variations_.empty() ? replay_.game() : variations_.back().replay.game();
    // Its moves are judged from this start, so the game's first may no longer choose another.
    if (variations_.empty() && line.ply() == 0) replay_ = Replay(Game(line));
    variations_.push_back({.replay = Replay(line.at_ply(std::max(line.ply() - 1, 0))),
                           .is_cut_short = !variations_.empty() && variations_.back().is_cut_short});
  }

  void read_variation(Variation& variation, const MoveText& found) {
    const auto cut_short = [&](const Broken& fault) {
      if (!std::exchange(variation.is_cut_short, true)) annotations_.note_fault(fault);
    };
    for (const WrittenMove& move : found.moves) {
      if (variation.is_cut_short) return;
      if (const auto fault = variation.replay.attempt(move)) return cut_short(*fault);
      if (!move.square) continue;
      variation.has_moves = true;
      annotations_.add_line(variation.replay.game());
      annotations_.add_comment(variation.replay.game(), std::exchange(variation.preface, {}));
    }
    if (found.result.empty() && !found.rest.empty()) cut_short(variation.replay.not_a_move(found.rest));
  }

  /// Up to and including the next mark of PGN's own; returns what is left.
  std::string_view read_moves(std::string_view text) {
    const std::size_t end = std::min(text.find_first_of("{();$"), text.size());
    const std::string plain = plain_text(text.substr(0, end));
    const MoveText found = scan_moves(plain);
    if (!variations_.empty()) {
      read_variation(variations_.back(), found);
    } else {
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
    return end == text.size() ? "" : read_mark(text[end], text.substr(end + 1));
  }

  /// Returns what is left of the `text` that follows it.
  std::string_view read_mark(char mark, std::string_view text) {
    if (mark == '{') comment_.emplace();
    if (mark == '(') open_variation();
    if (mark == ')' && !variations_.empty()) variations_.pop_back();
    if (mark == '$') text.remove_prefix(leading(text, is_digit).size());
    // It begins a comment, unless it only stands between moves.
    if (mark != ';' || scan_moves(text.substr(0, text.find(';'))).rest.empty()) return text;
    if (!fault_) end_comment(text);
    return {};
  }

  Source& source_;
  std::size_t start_;
  Tags tags_;
  Record record_;
  Replay replay_;
  Annotations annotations_;
  std::optional<Broken> fault_;
  /// Those that are open.
  std::vector<Variation> variations_;
  std::optional<std::string> comment_;
  bool has_ended_ = false;
};

}  // namespace

bool starts_pgn(std::string_view text) {
  if (!text.starts_with('[')) return false;
  text = text.substr(0, 128);
  const std::string_view name = tag_name(text);
  return !name.empty() && after_any(text.substr(text.find(name) + name.size()), " \t").starts_with('"');
}

Record read_pgn(Source& source, Notes& notes) {
  return PgnReader(source, notes).read();
}

}  // namespace othello::records
