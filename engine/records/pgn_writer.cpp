#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "engine/records/formats.hpp"
#include "engine/records/pgn_tags.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

/// Passes are written, so that each pair of moves keeps its colours.
class PgnMoves {
 public:
  explicit PgnMoves(const Record& record) : record_(record) {}

  std::string write(const std::string& result) && {
    const MoveTree tree = tree_of(record_);
    add_comment(tree.comment);
    const Place start{Game(record_.game.start())};
    if (record_.game.ply() > 0) {
      add_line(tree.next, start, /*is_played=*/true);
    } else {
      add_variations(tree.next, start);
    }
    add(result);
    return std::move(text_);
  }

 private:
  struct Place {
    Game line;
    /// Moves and passes so far.
    int turns = 0;
  };

  void add(const std::string& word) {
    constexpr std::size_t width = 79;
    const std::size_t column = text_.size() - (text_.rfind('\n') + 1);
    if (!text_.empty() && !text_.ends_with('(')) text_ += column + word.size() < width ? ' ' : '\n';
    text_ += word;
  }

  /// PGN has no escapes, so what would end the comment, or be read as a command or a tag, gets a wide
  /// bracket.
  void add_comment(std::string_view comment) {
    if (comment.empty()) return;
    std::string text = "{";
    for (; !comment.empty(); comment.remove_prefix(1)) {
      if (comment.starts_with("[%") || (text.ends_with('\n') && starts_pgn(comment))) {
        text += "［";
      } else {
        text += comment[0] == '}' ? "｝" : comment.substr(0, 1);
      }
    }
    add(text + "}");
  }

  void add_turn(Place& place, const std::string& move) {
    const int number = (place.turns / 2) + 1;
    if (place.turns++ % 2 == 0) return add(fmt::format("{}. {}", number, move));
    add(text_.ends_with('(') || text_.ends_with(')') ? fmt::format("{}... {}", number, move) : move);
  }

  void add_variations(std::span<const MoveTree> variations, const Place& place) {
    for (const MoveTree& variation : variations) {
      add("(");
      add_line({&variation, 1}, place, /*is_played=*/false);
      text_ += ')';
    }
  }

  /// The first of `choices`, then the others as its variations, and then what follows it.
  void add_line(std::span<const MoveTree> choices, Place place, bool is_played) {
    if (choices.empty()) return;
    const MoveTree& node = choices.front();
    const Place before = place;
    if (place.line.passed()) add_turn(place, "--");
    add_turn(place, node.square.text());
    if (is_played && !record_.time_left.empty())
      add(fmt::format("{{[%clk {}]}}", duration_text(record_.time_left[place.line.ply()])));
    add_comment(node.comment);
    add_variations(choices.subspan(1), before);
    std::ignore = place.line.play(node.square);
    if (!is_played || place.line.ply() < record_.game.ply()) return add_line(node.next, place, is_played);
    if (node.next.empty()) return;
    // What might have followed the game's end is a variation that repeats its last move.
    const MoveTree again{node.square, {}, node.next};
    add_variations({&again, 1}, before);
  }

  const Record& record_;
  std::string text_;
};

std::string tag_line(std::string_view name, std::string_view value) {
  std::string line = fmt::format("[{} \"", name);
  for (const char letter : value.empty() ? "?" : value)
    line += letter == '"' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
  return line + "\"]\n";
}

}  // namespace

std::string write_pgn(const Record& record) {
  std::string text;
  const auto add = [&](std::string_view name, std::string_view value) { text += tag_line(name, value); };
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
  return text + "\n" + PgnMoves(record).write(score) + "\n\n";
}

}  // namespace othello::records
