#include <algorithm>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "engine/records/board_text.hpp"
#include "engine/records/dates.hpp"
#include "engine/records/fields.hpp"
#include "engine/records/formats.hpp"
#include "engine/records/moves.hpp"
#include "engine/text/ascii.hpp"

namespace othello::records {
namespace {

/// f5, or fe as SGF itself has it.
std::optional<Square> read_point(std::string_view text) {
  if (text.size() != 2 || is_digit(text[1])) return Square::parse(text);
  if (!is_letter(text[1])) return std::nullopt;
  return Square::parse(std::string{text[0], static_cast<char>(lower_case(text[1]) - 'a' + '1')});
}

/// A point, or a rectangle such as aa:cc.
Bitboard read_points(std::string_view value) {
  std::string_view corners = trimmed(value);
  const auto from = read_point(take_until(corners, ':'));
  const auto to = corners.empty() ? from : read_point(corners);
  if (!from || !to) throw Broken{cause::bad_set_up_square(value)};
  Bitboard points = 0;
  for (int row = from->row(); row <= to->row(); ++row) {
    for (int column = from->column(); column <= to->column(); ++column) points |= Square(column, row).bit();
  }
  return points;
}

bool is_move(const Property& property) {
  return property.name == "B" || property.name == "W";
}

bool is_set_up(const Property& property) {
  return (property.name == "AB" || property.name == "AW" || property.name == "AE") && !property.value.empty();
}

void check_sgf_type(const Tree& tree) {
  if (const std::string_view game = tree["GM"]; !game.empty() && game != "2") {
    throw Broken{game == "1" ? cause::game_of_go() : cause::other_sgf_game(game)};
  }
  if (const std::string_view size = tree["SZ"]; !size.empty() && size != "8" && size != "8:8")
    throw other_size(size);
  if (lower_case(tree["RU"]).find("anti") != std::string::npos) throw Broken{cause::anti_othello()};
}

Position read_start(const Tree& tree) {
  const auto first_move = std::ranges::find_if(tree.properties, is_move);
  if (std::any_of(first_move, tree.properties.end(), is_set_up)) throw Broken{cause::late_set_up()};
  std::string_view side = tree["PL"];
  if (side.empty()) side = first_move != tree.properties.end() ? std::string_view(first_move->name) : "B";
  Position start =
      Position::standard(side == "2" ? Color::white : color_of_mark(side[0]).value_or(Color::black));
  if (!tree["AB"].empty() || !tree["AW"].empty()) start.board = {};
  for (const Property& property : tree.properties) {
    if (!is_set_up(property)) continue;
    const Bitboard points = read_points(property.value);
    for (const Color color : both_colors) {
      start.board.discs[color] &= ~points;
      if (property.name[1] == title(color)[0]) start.board.discs[color] |= points;
    }
  }
  return start;
}

std::optional<Result> read_result(const Tree& tree) {
  const std::string text = lower_case(tree["RE"]);
  const auto reason = from_word<Reason>(tree["GC"]);
  if (text == "0" || text == "draw") return Result::declared(std::nullopt, reason.value_or(Reason::other));
  if (text.size() < 3 || (text[0] != 'b' && text[0] != 'w') || text[1] != '+') return std::nullopt;
  const Color winner = text[0] == 'b' ? Color::black : Color::white;
  if (text[2] == 'r') return Result::declared(winner, Reason::resignation);
  if (text[2] == 't') return Result::declared(winner, Reason::timeout);
  if (text[2] == 'f') return Result::declared(winner, reason.value_or(Reason::forfeit));
  const auto margin = number_in<double>(text.substr(2));
  if (!margin) return std::nullopt;
  return result_by_margin(winner == Color::black ? *margin : -*margin, reason.value_or(Reason::other));
}

std::optional<TimeControl> read_clock(const Tree& tree) {
  const auto initial = read_duration(tree["TM"]);
  if (!initial || *initial == Millis{}) return std::nullopt;
  std::string_view overtime = tree["OT"];
  const auto increment = read_duration(take_until(overtime, ' '));
  return TimeControl{*initial, lower_case(overtime) == "fischer" ? increment.value_or(Millis{}) : Millis{}};
}

/// Throws `Broken`.
void play_property(Replay& replay, const Property& move) {
  const std::string_view value = trimmed(move.value);
  const auto square = read_point(value);
  if (!square && !is_pass_word(value) && value != "tt") throw replay.not_a_move(value);
  replay.play({square, color_of_mark(move.name[0])});
}

/// For a tree whose main line has been found sound.
class SgfVariations {
 public:
  SgfVariations(Annotations& annotations, const Position& start)
      : annotations_(annotations), lines_{Replay(start)} {}

  void take(const Property& property) {
    const std::string& name = property.name;
    if (name == "C") comment_ += property.value + "\n";
    if (is_move(property) || (is_set_up(property) && !is_main_line_)) play(property);
    if (name != "(" && name != ";" && name != ")") return;
    // A node's comment may stand before its move.
    if (const auto& line = lines_.back()) annotations_.add_comment(line->game(), comment_);
    comment_.clear();
    if (name == "(") lines_.push_back(lines_.back());
    if (name == ")") {
      lines_.pop_back();
      is_main_line_ = false;
    }
  }

 private:
  void play(const Property& property) {
    std::optional<Replay>& line = lines_.back();
    if (!line) return;
    try {
      if (!is_move(property)) throw line->not_a_move(property.name);
      play_property(*line, property);
      annotations_.add_line(line->game());
    } catch (const Broken& fault) {
      annotations_.note_fault(fault);
      line.reset();
    }
  }

  Annotations& annotations_;
  /// One for each open bracket; empty after a fault.
  std::vector<std::optional<Replay>> lines_;
  std::string comment_;
  bool is_main_line_ = true;
};

std::string sgf_property(std::string_view name, std::string_view value) {
  if (value.empty()) return {};
  std::string text = fmt::format("{}[", name);
  for (const char letter : value)
    text += letter == ']' || letter == '\\' ? std::string{'\\', letter} : std::string{letter};
  return text + ']';
}

class SgfMoves {
 public:
  SgfMoves(std::string& text, const Record& record) : text_(text), record_(record) {}

  /// All that follows `node`, to which `line` leads. `is_played` says that it is on the game's own line.
  void write_after(const MoveTree& node, const Game& line, bool is_played) {
    // The first branch would count as played.
    const bool is_past_the_end = is_played && line.ply() == record_.game.ply() && !node.next.empty();
    if (is_past_the_end) text_ += "(;)";
    const bool forks = is_past_the_end || node.next.size() > 1;
    for (const MoveTree& child : node.next) {
      if (forks) text_ += "\n(";
      write_move(child, line, is_played && !is_past_the_end && &child == &node.next.front());
      if (forks) text_ += ')';
    }
  }

 private:
  void write_move(const MoveTree& node, Game line, bool is_played) {
    const int ply = line.ply();
    const char side = title(line.turn())[0];
    if (ply % (record_.time_left.empty() ? 10 : 4) == 0 && !text_.ends_with('(')) text_ += '\n';
    text_ += fmt::format(";{}[{}]", side, node.square.text());
    if (is_played && !record_.time_left.empty())
      text_ += sgf_property(std::string{side, 'L'}, seconds_text(record_.time_left[ply]));
    text_ += sgf_property("C", node.comment);
    std::ignore = line.play(node.square);
    write_after(node, line, is_played);
  }

  std::string& text_;
  const Record& record_;
};

std::string sgf_result(const std::optional<Result>& result) {
  if (!result) return "?";
  if (!result->winner) return "0";
  const char winner = title(*result->winner)[0];
  switch (result->reason) {
    case Reason::resignation: return {winner, '+', 'R'};
    case Reason::timeout: return {winner, '+', 'T'};
    case Reason::abandonment:
    case Reason::forfeit: return {winner, '+', 'F'};
    default: return fmt::format("{}+{}", winner, std::abs(margin_of(*result)));
  }
}

}  // namespace

Record read_sgf(const Tree& tree, Annotations annotations) {
  check_sgf_type(tree);
  const auto text = [&](std::string_view name) { return clean_text(tree[name]); };
  Record record{
      .names = {text("PB"), text("PW")},
      .ratings = {number_in<double>(tree["BR"]), number_in<double>(tree["WR"])},
      .event = text("EV"),
      .round = text("RO"),
      .site = text("PC"),
      .clock = read_clock(tree),
      .recorded_result = text("RE"),
      .opening_plies = number_in<int>(tree["XP"]).value_or(0),
  };
  read_date(record, text("DT"));

  Replay replay(read_start(tree));
  for (const Property& property : tree.properties) {
    const std::string_view value = trimmed(property.value);
    if (is_move(property)) {
      play_property(replay, property);
    } else if (const int last = replay.game().ply() - 1;
               std::ssize(record.time_left) == last &&
               property.name == (replay.game().mover(last) == Color::black ? "BL" : "WL")) {
      if (const auto left = read_duration(value)) record.time_left.push_back(*left);
    }
  }
  conclude(record, replay.game(), read_result(tree));
  SgfVariations variations(annotations, record.game.start());
  for (const Property& property : tree.with_variations) variations.take(property);
  record.tree = annotations.finish(record.game);
  return record;
}

/// Squares as f5, and no passes: the spelling that both Edax and Quarry read.
std::string write_sgf(const Record& record) {
  std::string text = "(;GM[2]FF[4]CA[UTF-8]SZ[8]";
  const auto add = [&](std::string_view name, std::string_view value) { text += sgf_property(name, value); };
  add("EV", record.event);
  add("RO", record.round);
  add("PC", record.site);
  add("DT", record.date);
  for (const Color color : both_colors) {
    const char side = title(color)[0];
    add(std::string{'P', side}, record.names[color]);
    if (const auto rating = record.ratings[color]) add(std::string{side, 'R'}, fmt::to_string(*rating));
  }
  if (const auto& clock = record.clock) {
    add("TM", seconds_text(clock->initial));
    if (clock->increment > Millis{}) add("OT", seconds_text(clock->increment) + " fischer");
  }
  add("RE", sgf_result(record.result));
  if (record.result && record.result->reason != Reason::other) add("GC", word(record.result->reason));
  if (record.opening_plies > 0) add("XP", fmt::to_string(record.opening_plies));
  text += '\n';

  const Game& game = record.game;
  for (const Color color : both_colors) {
    std::string name{'A', title(color)[0]};
    for (const Square square : Squares{game.start().board.discs[color]})
      add(std::exchange(name, ""), square.text());
  }
  add("PL", title(game.start().turn).substr(0, 1));
  add("C", record.tree.comment);
  SgfMoves(text, record).write_after(tree_of(record), Game(game.start()), /*is_played=*/true);
  return text + ")\n";
}

}  // namespace othello::records
