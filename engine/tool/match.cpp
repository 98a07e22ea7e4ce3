#include <cmath>
#include <iostream>

#include <fmt/format.h>

#include "engine/search/balanced.hpp"
#include "engine/tool/commands.hpp"

namespace othello::tool {
namespace {

/// The margin of the player of `color`.
int play_out(Game game, Color color, bridge::Player& player, bridge::Player& other) {
  constexpr bridge::GameId only_game = 0;
  while (!game.is_over()) {
    const auto square = (game.turn() == color ? player : other).choose(only_game, game, {});
    if (!square) break;
    std::ignore = game.play(*square);
  }
  player.end_game(only_game);
  other.end_game(only_game);
  const Result result = game.result().value_or(Result::declared(opponent(game.turn()), Reason::resignation));
  return result.score[color] - result.score[opponent(color)];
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
  const auto first = player_called(match.first, match.thinking, dice);
  const auto second = player_called(match.second, match.thinking, dice);
  const std::vector<Game> openings = search::balanced_openings();
  // The list is in random order.
  std::size_t next = dice.below(static_cast<int>(openings.size()));
  Tally tally;
  for (int played = 2; played <= match.games; played += 2) {
    const Game& opening = openings[next++ % openings.size()];
    tally.add_pair(
        {play_out(opening, Color::black, *first, *second), play_out(opening, Color::white, *first, *second)});
    if (played < match.games && played % 10 == 0) std::cerr << tally.text() << '\n';
  }
  std::cout << tally.text() << '\n';
}

}  // namespace othello::tool
