#include <cmath>
#include <fstream>
#include <iostream>
#include <sstream>

#include <fmt/format.h>

#include "engine/bridge/player.hpp"
#include "engine/search/balanced.hpp"
#include "engine/search/dice.hpp"
#include "engine/search/levels.hpp"
#include "engine/text/ascii.hpp"
#include "engine/text/unicode.hpp"
#include "engine/tool/commands.hpp"

namespace othello::tool {
namespace {

/// Gives nothing to resign.
using Chooser = std::function<std::optional<Square>(const Game&)>;

search::Weights weights_in(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot open " + printable(path));
  // Any more than this is no weights file either.
  std::string bytes(std::size_t{1} << 22, '\0');
  file.read(bytes.data(), std::ssize(bytes));
  bytes.resize(file.gcount());
  return search::Weights::read(bytes);
}

Chooser engine(const Match& match, const std::string& weights) {
  const auto evaluation =
      weights.empty() ? nullptr : std::make_shared<search::Evaluation>(weights_in(weights));
  const auto searcher = std::make_shared<search::Searcher>(search::Searcher::Options{20, evaluation.get()});
  search::Limits limits{.time = match.move_time};
  if (match.depth) limits = {{*match.depth, search::Confidence::p73}};
  return [evaluation, searcher, limits](const Game& game) {
    return searcher->best(game.position(), limits).moves.front().square;
  };
}

Chooser player_called(std::string_view name, const Match& match, search::Dice& dice) {
  std::string_view rest = name;
  const std::string_view kind = take_until(rest, ':');
  if (name == "random") return [&dice](const Game& game) { return dice.one_of(game.legal_moves()); };
  if (kind == "engine") return engine(match, std::string(rest));
  if (const int level = number_in<int>(name).value_or(0); level >= 1 && level <= search::top_level) {
    return [&dice, level, searcher = std::make_shared<search::Searcher>()](const Game& game) {
      return search::move_at_level(level, *searcher, game.position(), dice.next());
    };
  }
  if ((kind != "gtp" && kind != "nboard") || rest.empty()) {
    throw std::invalid_argument(quote(name) +
                                " is not a player: use random, a level from 1 to 8, engine, engine:WEIGHTS, "
                                "gtp:COMMAND or nboard:COMMAND");
  }
  bridge::EngineSetup setup{std::string(rest),
                            kind == "gtp" ? bridge::Protocol::gtp : bridge::Protocol::nboard};
  setup.depth = match.depth.value_or(setup.depth);
  return [outside = std::shared_ptr(start_engine(setup))](const Game& game) {
    return outside->choose(game, {});
  };
}

/// The margin of the player of `color`.
int play_out(Game game, Color color, const Chooser& player, const Chooser& other) {
  while (!game.is_over()) {
    const auto square = (game.turn() == color ? player : other)(game);
    if (!square) return game.turn() == color ? -Square::count : Square::count;
    std::ignore = game.play(*square);
  }
  const ByColor<int> score = Result::counted(game.board()).score;
  return score[color] - score[opponent(color)];
}

/// The two games of an opening are not independent, so the error is worked out from whole pairs.
class Tally {
 public:
  void add_pair(ByColor<int> margins) {
    double points = 0;
    for (const Color color : both_colors) {
      const int margin = margins[color];
      wins_ += margin > 0 ? 1 : 0;
      losses_ += margin < 0 ? 1 : 0;
      discs_ += margin;
      points += margin == 0 ? 0.25 : static_cast<double>(margin > 0) / 2;
    }
    ++pairs_;
    sum_ += points;
    squares_ += points * points;
  }

  std::string text() const {
    const double mean = sum_ / pairs_;
    const double variance = std::max((squares_ / pairs_) - (mean * mean), 0.0);
    const std::string error =
        pairs_ > 1 ? fmt::format(" +/- {:.1f}%", 100 * std::sqrt(variance / (pairs_ - 1))) : "";
    return fmt::format("{:.1f}%{} in {} games: {} won, {} drawn, {} lost, {:+.1f} discs a game", 100 * mean,
                       error, 2 * pairs_, wins_, (2 * pairs_) - wins_ - losses_, losses_,
                       discs_ / (2.0 * pairs_));
  }

 private:
  int pairs_ = 0;
  int wins_ = 0;
  int losses_ = 0;
  int discs_ = 0;
  double sum_ = 0;
  double squares_ = 0;
};

}  // namespace

void play_match(const Match& match) {
  search::Dice dice(match.seed);
  const Chooser first = player_called(match.first, match, dice);
  const Chooser second = player_called(match.second, match, dice);
  const std::vector<Game> openings = search::balanced_openings();
  // The list is in random order.
  std::size_t next = dice.below(static_cast<int>(openings.size()));
  Tally tally;
  for (int played = 2; played <= match.games; played += 2) {
    const Game& opening = openings[next++ % openings.size()];
    tally.add_pair(
        {play_out(opening, Color::black, first, second), play_out(opening, Color::white, first, second)});
    if (played < match.games && played % 10 == 0) std::cerr << tally.text() << '\n';
  }
  std::cout << tally.text() << '\n';
}

}  // namespace othello::tool
