#include "engine/search/review_text.hpp"

#include <algorithm>
#include <iostream>

#include <fmt/format.h>
#include <unistd.h>

namespace othello::search {
namespace {

constexpr int half_bar = 12;
constexpr int discs_a_mark = 3;

/// Black's lead grows to the left, and White's to the right.
std::string bar(int for_black) {
  const int marks = std::min((std::abs(for_black) + discs_a_mark - 1) / discs_a_mark, half_bar);
  return fmt::format("{:>{}}|{:<{}}", std::string(for_black > 0 ? marks : 0, 'X'), half_bar,
                     std::string(for_black < 0 ? marks : 0, 'O'), half_bar);
}

std::string_view remark_on(const Turn& turn) {
  if (turn.is_drawn) return " drawn by lot";
  return turn.is_turning_point ? " turning point" : "";
}

std::string line_of(const Turn& turn) {
  const int after = turn.score_after();
  const int for_black = turn.color == Color::black ? after : -after;
  const char* leader = for_black > 0 ? "B" : "W";
  const std::string lead = for_black == 0 ? "even" : fmt::format("{}+{}", leader, std::abs(for_black));
  const std::string better = turn.lost == 0 ? "" : fmt::format("{:>4}  {}", turn.lost, turn.best.text());
  std::string line =
      fmt::format("{:>3}. {} {}  {:<10} {}{:<4} {}{}", turn.ply, title(turn.color), turn.played.text(),
                  better, turn.is_exact ? ' ' : '~', lead, bar(for_black), remark_on(turn));
  line.erase(line.find_last_not_of(' ') + 1);
  return line + "\n";
}

std::string discs(int count) {
  return fmt::format("{} disc{}", count, count == 1 ? "" : "s");
}

}  // namespace

std::string score_text(int score) {
  return score == 0 ? "0" : fmt::format("{:+}", score);
}

std::string best_line_text(const Values& values) {
  std::string text = fmt::format("Best line, {}: {}",
                                 values.is_exact ? "exact" : fmt::format("{} moves ahead", values.depth),
                                 score_text(values.score));
  for (const Square square : values.line) text += fmt::format(" {}", square.text());
  return text + "\n";
}

std::string turn_sentence(const Turn& turn) {
  if (turn.is_drawn) return fmt::format("{} was drawn by lot, as part of the opening.", turn.played.text());
  const std::string move = fmt::format("{} played {}", title(turn.color), turn.played.text());
  const std::string value =
      fmt::format("({}, {})", score_text(turn.score), turn.is_exact ? "exact" : "estimate");
  if (turn.lost == 0) return fmt::format("{}, the best move {}.", move, value);
  return fmt::format("{} and lost {}; {} was best {}.", move, discs(turn.lost), turn.best.text(), value);
}

std::string review_text(std::span<const Turn> turns, std::string_view ending) {
  if (turns.empty()) return "There is no move to review.\n";
  std::string text = "     Move      Lost  Best  Lead  Black ahead | White ahead\n";
  std::string turning_points;
  ByColor<int> lost;
  ByColor<int> lost_exactly;
  for (const Turn& turn : turns) {
    text += line_of(turn);
    lost[turn.color] += turn.lost;
    if (turn.is_exact) lost_exactly[turn.color] += turn.lost;
    if (turn.is_turning_point) turning_points += fmt::format("{:>3}. {}\n", turn.ply, turn_sentence(turn));
    if (turn.is_decisive) turning_points += fmt::format("     {} never recovered.\n", title(turn.color));
  }
  text += "\nThe lead is the final margin with best play after the move; ~ is an estimate.\n";
  text += ending.empty() ? "The game is unfinished.\n" : fmt::format("Result: {}\n", ending);
  text += turning_points.empty() ? "No move turned the game.\n" : "Turning points:\n" + turning_points;
  for (const Color color : both_colors) {
    text += fmt::format("{} lost {}, {} of them in the exact endgame.\n", title(color), discs(lost[color]),
                        lost_exactly[color]);
  }
  return text;
}

void show_progress(int done, int total) {
  if (isatty(STDERR_FILENO) != 1) return;
  std::cerr << fmt::format("\r{:<32}\r",
                           done < total ? fmt::format("Reviewing: {} of {} moves", done, total) : "");
}

}  // namespace othello::search
