// Endgames that were thrown away, as puzzles against perfect defence.

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/study/study.hpp"
#include "clients/cli/terminal/console.hpp"
#include "engine/search/review_text.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

using search::outcome;

constexpr std::string_view help = "Type a square, hint, again, next or quit.\n";

class Trainer {
 public:
  explicit Trainer(const Style& style) : style_(style) {}

  /// Returns false if the user has had enough.
  bool set_puzzles(const Study& study, std::optional<Color> color) {
    const Game& game = study.record.game;
    const search::Circumstances circumstances{study.record.opening_plies};
    return std::ranges::all_of(review_endgame(searcher_, game, circumstances), [&](const search::Turn& turn) {
      const bool is_wanted =
          color ? turn.color == color : study.is_own[turn.color] || study.is_own == ByColor<bool>{};
      return !is_puzzle(game, turn) || !is_wanted || set_puzzle(study.record, turn);
    });
  }

  void sum_up() {
    console_->print(set_ == 0 ? "There is nothing to retry: no win or draw was thrown away in the endgame.\n"
                              : fmt::format("Solved: {} of {}.\n", solved_, set_));
  }

 private:
  struct Attempt {
    Game game;
    /// A move has thrown the result away.
    bool has_failed = false;
  };

  bool set_puzzle(const records::Record& record, const search::Turn& turn) {
    const Game start = record.game.at_ply(turn.ply - 1);
    console_->print(fmt::format("\nPuzzle {}: {}, move {}.\n{} to play and {}; {} was played.\n{}", ++set_,
                                style_.safe(heading_of(record)), turn.ply, title(turn.color),
                                turn.score > 0 ? "win" : "draw", turn.played.text(), help));
    Attempt attempt{start};
    show(record, attempt.game);
    for (;;) {
      console_->set_prompt(attempt.has_failed ? "again or next> " : "Your move> ");
      const std::string line = lower_case(trimmed(console_->read_line(wait_for_input).value_or("quit")));
      const auto square = Square::parse(line);
      if (line == "quit" || line == "q") return false;
      if (line == "next") return true;
      if (line == "again") {
        attempt = {start};
        show(record, attempt.game);
      } else if (attempt.has_failed) {
        console_->remark("This attempt is over. Type again, next or quit.\n");
      } else if (line == "hint") {
        console_->print(fmt::format("Try {}.\n", best(attempt.game).moves.front().square.text()));
      } else if (!square) {
        console_->print(line.empty() ? "" : help);
      } else if (!attempt.game.legal_moves().contains(*square)) {
        console_->remark(line + " is not a legal move.\n");
      } else if (play(record, turn, attempt, *square)) {
        ++solved_;
        return true;
      }
    }
  }

  /// With the defence's replies. Returns whether that solves the puzzle.
  bool play(const records::Record& record, const search::Turn& turn, Attempt& attempt, Square square) {
    Game& game = attempt.game;
    const search::Verdict verdict = searcher_.compare(game.position(), square, {});
    const int number = game.ply() + 1;
    std::ignore = game.play(square);
    show(record, game);
    if (outcome(verdict.moves.back().score) < outcome(turn.score)) {
      attempt.has_failed = true;
      console_->print(
          fmt::format("It slipped with {} at move {}. Type again or next.\n", square.text(), number));
      return false;
    }
    for (; !game.is_over() && game.turn() != turn.color; show(record, game))
      std::ignore = game.play(best(game).moves.front().square);
    if (game.is_over()) console_->print(style_.painted("1", "Solved!") + "\n");
    return game.is_over();
  }

  search::Verdict best(const Game& game) { return searcher_.best(game.position(), {}); }
  void show(const records::Record& record, const Game& game) {
    console_->print(picture(view_of(record, game), style_));
  }

  Style style_;
  std::unique_ptr<Console> console_ =
      isatty(STDIN_FILENO) == 1 && is_smart_terminal() ? editing_console() : plain_console();
  search::Searcher searcher_;
  int set_ = 0;
  int solved_ = 0;
};

}  // namespace

void retry(const Invocation& how, const GameChoice& choice, std::optional<Color> color) {
  if (how.as_json) throw UsageError("retry has no JSON output; review has");
  Trainer trainer(how.style);
  if (!choice.source.empty()) {
    trainer.set_puzzles(unreviewed(how.identity, choice), color);
  } else {
    constexpr int latest = 20;
    for (const protocol::Summary& game : own_games(how.identity, /*finished=*/true, latest)) {
      const bool has_endgame = game.discs.black + game.discs.white > Square::count - search::puzzle_empties;
      if (has_endgame && !trainer.set_puzzles(unreviewed(how.identity, game.game), color)) break;
    }
  }
  trainer.sum_up();
}

}  // namespace othello::cli
