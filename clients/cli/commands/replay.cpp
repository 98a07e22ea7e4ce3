// Steps through a game that is over, with or without the engine's opinion.

#include <algorithm>
#include <iostream>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <poll.h>
#include <unistd.h>

#include "clients/cli/commands/actions.hpp"
#include "clients/cli/play/narration.hpp"
#include "clients/cli/study/study.hpp"
#include "clients/cli/terminal/console.hpp"
#include "engine/search/analysis.hpp"
#include "engine/search/review_text.hpp"
#include "engine/text/ascii.hpp"

namespace othello::cli {
namespace {

bool has_a_reader() {
  return isatty(STDIN_FILENO) == 1 && is_smart_terminal();
}

bool is_typing() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, 0) > 0;
}

class Walk {
 public:
  Walk(const Study& study, const Style& style, int ply)
      : study_(study),
        played_(study.record.game),
        style_(style),
        shown_(played_.at_ply(std::min(ply, played_.ply()))) {
    if (!study.turns.empty()) searcher_.emplace(local_engine());
  }

  /// Returns the game as it was last shown.
  Game run() {
    std::cout << keys() << std::flush;
    const auto console = editing_console();
    for (std::optional<Game> drawn;;) {
      if (std::exchange(drawn, shown_) != shown_) console->print(draw());
      console->set_prompt(prompt());
      const std::string line = lower_case(trimmed(console->read_line(wait_for_input).value_or("q")));
      if (line == "q" || line == "quit") return shown_;
      if (line == "d" && searcher_ && analysis_ && !shown_.is_over()) {
        deepen(*analysis_, *searcher_, *console);
      } else {
        console->print(obey(line));
      }
    }
  }

 private:
  bool is_variation() const { return !shown_.leads_to(played_); }

  /// A review's numbers mean the move that is being judged, whose position is the one before it.
  std::string prompt() const {
    if (is_variation()) return "Variation> ";
    if (searcher_ && shown_ != played_)
      return fmt::format("Before move {} of {}> ", shown_.ply() + 1, played_.ply());
    return fmt::format("Move {} of {}> ", shown_.ply(), played_.ply());
  }

  std::string keys() const {
    return fmt::format(
        "Enter steps on, b steps back, a number goes to that move, q quits.\n{}",
        searcher_ ? "A square tries that move, t goes to the next turning point, and d looks deeper.\n" : "");
  }

  std::string draw() {
    if (!searcher_ || shown_.is_over()) return picture(view_of(study_.record, shown_), style_);
    analysis_.emplace(shown_.position());
    analysis_->deepen(*searcher_);
    search::Values values = analysis_->values();
    if (is_variation() || shown_ == played_) return draw(values) + search::best_line_text(values);
    const search::Turn& turn = study_.turns[shown_.ply()];
    values.moves = agreeing_with(turn, values);
    return draw(values) + fmt::format("In the game, {}\n", search::turn_sentence(turn));
  }

  std::string draw(const search::Values& values) {
    View view = view_of(study_.record, shown_);
    view.values = values.moves;
    best_ = view.values.front().square;
    return picture(view, style_) + fmt::format("The numbers are {}'s {} final margins.\n",
                                               title(shown_.turn()), values.is_exact ? "exact" : "estimated");
  }

  /// Until the values are exact, or a line is entered.
  void deepen(search::Analysis& analysis, search::Searcher& searcher, Console& console) {
    console.print(search::best_line_text(analysis.values()));
    if (analysis.values().is_exact) return;
    console.set_prompt("Looking deeper; Enter stops> ");
    console.read_line([&] {
      if (!analysis.deepen(searcher, is_typing)) return Console::Event::input;
      console.print(search::best_line_text(analysis.values()));
      return analysis.values().is_exact ? Console::Event::stop : Console::Event::none;
    });
    console.print(draw(analysis.values()) + search::best_line_text(analysis.values()));
  }

  /// Returns what to say, if anything.
  std::string obey(const std::string& line) {
    const auto go_to = [this](int ply) { shown_ = played_.at_ply(std::clamp(ply, 0, played_.ply())); };
    if (const auto ply = number_in<int>(line)) {
      go_to(searcher_ ? std::max(*ply, 1) - 1 : *ply);
    } else if (line.empty() && is_variation()) {
      std::ignore = shown_.play(best_);
    } else if (line.empty()) {
      go_to(shown_.ply() + 1);
    } else if (line == "b" || line == "back") {
      shown_ = shown_.at_ply(std::max(shown_.ply() - 1, 0));
    } else if (const auto square = Square::parse(line); square && searcher_) {
      if (!shown_.play(*square)) return line + " is not a legal move.\n";
    } else if (line == "t" && searcher_) {
      const auto next = std::ranges::find_if(study_.turns, [this](const search::Turn& turn) {
        return turn.is_turning_point && turn.ply > shown_.ply() + 1;
      });
      if (next == study_.turns.end()) return "There is no later turning point.\n";
      go_to(next->ply - 1);
    } else {
      return keys();
    }
    return "";
  }

  const Study& study_;
  const Game& played_;
  Style style_;
  Game shown_;
  std::optional<search::Searcher> searcher_;
  /// Of the position that is shown.
  std::optional<search::Analysis> analysis_;
  Square best_;
};

void walk(const Invocation& how, const Study& study, int ply) {
  if (const Game game = Walk(study, how.style, ply).run(); !game.is_over())
    how.tell(
        fmt::format("To play from here: {} new --position='{}'\n", how.command(), game.position().text()));
}

/// The server's `review` message, with the names and the result as a record has them.
std::string review_json(const Study& study) {
  using Json = nlohmann::ordered_json;
  const Game& game = study.record.game;
  Json review = Json::parse(
      write(protocol::Review{game.start(), game.transcript(), /*is_complete=*/true, study.turns}));
  const Json record = Json::parse(write(study.record, {records::Format::json}));
  for (const char* field : {"black", "white", "result"}) review[field] = record[field];
  return review.dump();
}

}  // namespace

void replay(const Invocation& how, const GameChoice& choice) {
  const Study study{load_game(choice)};
  const records::Record& record = study.record;
  if (how.as_json) {
    std::cout << write(record, {records::Format::json});
    return;
  }
  how.tell(how.style.safe(heading_of(record)) + "\n");
  if (has_a_reader()) {
    walk(how, study, choice.ply.value_or(0));
  } else {
    const Game game = record.game.at_ply(choice.ply.value_or(record.game.ply()));
    std::cout << move_list(view_of(record, record.game)) << picture(view_of(record, game), how.style);
  }
}

void review(const Invocation& how, const GameChoice& choice) {
  const Study study = choice.source.empty() ? review_of(how.identity, latest_game(how, /*finished=*/true))
                                            : review_of(how.identity, choice);
  if (how.as_json) {
    std::cout << review_json(study) << '\n';
    return;
  }
  how.tell(how.style.safe(heading_of(study.record)) + "\n" +
           search::review_text(study.turns, ending_of(study.record)));
  if (!has_a_reader()) return;
  const auto first = std::ranges::find_if(study.turns, &search::Turn::is_turning_point);
  walk(how, study, choice.ply.value_or(first != study.turns.end() ? first->ply - 1 : 0));
}

}  // namespace othello::cli
