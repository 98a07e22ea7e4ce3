#include <algorithm>
#include <sstream>

#include <fmt/format.h>

#include "engine/bridge/services.hpp"
#include "engine/records/moves.hpp"
#include "engine/records/reader.hpp"
#include "engine/search/levels.hpp"
#include "engine/search/review.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"

namespace othello::bridge {
namespace {

using Clock = std::chrono::steady_clock;

std::string upper_case(Square square) {
  return {static_cast<char>('A' + square.column()), square.digit()};
}

/// Whether a game in GGF ends with a pass, which the records' reader plays by itself.
bool ends_with_pass(std::string_view ggf) {
  const std::size_t start = ggf.rfind('[') + 1;
  return records::is_pass_word(ggf.substr(start, ggf.find_first_of("/]", start) - start));
}

class NboardSession {
 public:
  NboardSession(const Service& service, Lines& input, std::ostream& output)
      : move_time_(service.move_time),
        input_(input),
        output_(output),
        searcher_({.table_bits = service.table_bits, .threads = service.threads}) {}

  void run(std::string_view words) {
    std::string command(take_word(words));
    if (command == "set") command += " " + std::string(take_word(words));
    if (command == "set depth") {
      depth_ = std::clamp(number_in<int>(words).value_or(depth_), 1, Square::count);
      say(fmt::format("set myname othello-engine{}", depth_));
    }
    if (command == "set game") set_game(words);
    if (command == "move") play(words.substr(0, words.find_first_of("/ \t")));
    if (command == "go") go();
    if (command == "hint") hint(number_in<int>(words).value_or(1));
    if (command == "analyze") analyze();
    if (command == "ping") say(fmt::format("pong {}", printable(words)));
    if (command == "learn") say("learned");
  }

 private:
  void say(const std::string& line) { output_ << line << '\n' << std::flush; }

  /// Unlike a `Game`, NBoard stays with the side that has to pass until it has.
  Position position() const { return {game_.board(), owes_pass_ ? opponent(game_.turn()) : game_.turn()}; }

  void set_game(std::string_view ggf) {
    std::istringstream text{std::string(ggf)};
    const auto entry = records::Reader(text).next();
    const auto* record = entry ? std::get_if<records::Record>(&*entry) : nullptr;
    if (record == nullptr) {
      say("status The game cannot be read" + (entry ? ": " + std::get<records::Problem>(*entry).text() : ""));
      return;
    }
    game_ = record->game;
    owes_pass_ = game_.passed() && !ends_with_pass(ggf);
    clock_ = record->clock;
    if (const auto ply = game_.last_ply_of(game_.turn()); clock_ && ply && !record->time_left.empty())
      clock_->initial = record->time_left[*ply];
  }

  void play(std::string_view move) {
    const auto square = Square::parse(move);
    if (square ? !game_.play(*square) : !records::is_pass_word(move)) {
      say(fmt::format("status {} is not a legal move", quote(move)));
      return;
    }
    owes_pass_ = square && game_.passed();
  }

  /// A `ping` ends a search, but not one so short that a script which sent both at once would lose by it.
  std::function<bool()> until_ping() {
    return [this, not_before = Clock::now() + Millis(250)] {
      return Clock::now() >= not_before && input_.is_waiting("ping");
    };
  }

  search::Limits limits() {
    // An endgame of that many more squares costs about as much as the depth.
    constexpr int solved_beyond = 6;
    const int empties = search::Node::of(position()).empties();
    const bool solves = empties <= depth_ + solved_beyond;
    return {.effort = solves ? search::Effort{empties} : search::Effort{depth_, search::Confidence::p73},
            .time = move_time_,
            .should_stop = until_ping()};
  }

  void go() {
    const auto start = Clock::now();
    search::Limits bounds = limits();
    if (clock_) {
      const Millis share =
          search::time_for_move(clock_->initial, clock_->increment, search::Node::of(position()).empties());
      bounds.time = std::min(share, move_time_.value_or(share));
    }
    const search::Verdict verdict = searcher_.best(position(), bounds);
    const double seconds = std::chrono::duration<double>(Clock::now() - start).count();
    say(fmt::format("nodestats {} {:.3f}", verdict.nodes, seconds));
    say(fmt::format("=== {}/{:.2f}/{:.3f}",
                    verdict.moves.empty() ? "PA" : upper_case(verdict.moves.front().square),
                    static_cast<double>(verdict.score), seconds));
  }

  void hint(int count) {
    say("status Thinking");
    const search::Verdict verdict =
        count > 1 ? searcher_.all(position(), limits()) : searcher_.best(position(), limits());
    const std::string depth = verdict.is_exact ? "100%" : std::to_string(verdict.effort.depth);
    if (verdict.moves.empty()) say(fmt::format("search PA {} 0 {}", verdict.score, depth));
    for (const auto& [square, score] : verdict.moves) {
      if (count-- > 0) say(fmt::format("search {} {} 0 {}", upper_case(square), score, depth));
    }
    say("status");
  }

  /// Scores are for the side to move, and passes count as plies.
  void analyze() {
    const auto should_stop = until_ping();
    int number = game_.ply();
    for (int ply = 0; ply < game_.ply(); ++ply) number += game_.follows_pass(ply) ? 1 : 0;
    const Color turn = game_.ply() == 0 ? game_.start().turn : opponent(game_.mover(game_.ply() - 1));
    const int last = searcher_.best({game_.board(), turn}, limits()).score;
    if (should_stop()) return;
    if (game_.passed() && !owes_pass_) say(fmt::format("analysis {} {}", number + 1, -last));
    say(fmt::format("analysis {} {}", number, last));
    for (int ply = game_.ply() - 1; ply >= 0; --ply) {
      const auto judgement =
          search::judge(searcher_, game_, ply, search::Care::review, should_stop, move_time_);
      if (!judgement) return;
      say(fmt::format("analysis {} {}", --number, judgement->score));
      if (game_.follows_pass(ply)) say(fmt::format("analysis {} {}", --number, -judgement->score));
    }
  }

  std::optional<Millis> move_time_;
  Lines& input_;
  std::ostream& output_;
  search::Searcher searcher_;
  Game game_{Position::standard(Color::black)};
  bool owes_pass_ = false;
  /// With the time that the side to move had left when the game was set.
  std::optional<records::TimeControl> clock_;
  int depth_ = 12;
};

}  // namespace

void serve_nboard(const Service& service, Lines& input, std::ostream& output) {
  NboardSession session(service, input, output);
  for (auto line = input.next(); line && line != "quit"; line = input.next()) session.run(*line);
}

}  // namespace othello::bridge
