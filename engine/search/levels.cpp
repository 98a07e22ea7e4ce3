#include "engine/search/levels.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "engine/search/dice.hpp"

namespace othello::search {
namespace {

/// A weak level is a short-sighted player with a beginner's tastes, who misjudges every move a little. So it
/// makes the mistakes that people make, and never follows a brilliant move with an absurd one.
struct Level {
  int depth = 1;
  /// It counts the end of the game out from this many empty squares.
  int solved_empties = 0;
  /// How far it trusts the search, and not its instinct, from 0 to 1.
  double insight = 1;
  /// The standard deviation of its judgement of a move, in discs.
  double noise = 0;
};

constexpr std::array<Level, top_level> levels{{
    {1, 0, 0.0, 3.5},
    {1, 0, 0.17, 3.5},
    {1, 2, 0.43, 4.0},
    {1, 4, 1.0, 5.5},
    {2, 6, 1.0, 4.6},
    {2, 10, 1.0, 2.3},
    {4, 14, 1.0, 1.3},
    {20, 24, 1.0, 0},
}};

/// A level without noise would play one game over and over, so its first moves come from this one.
constexpr Level varied_opening{10, 0, 1.0, 0.7};
constexpr int varied_until_empties = 50;

/// What a beginner likes: many flips, corners and edges.
double instinct(const Position& position, Square square) {
  constexpr Bitboard edges = 0xff818181818181ff;
  return position.flips(square).size() + (Squares{corners}.contains(square) ? 1 : 0) +
         (Squares{edges}.contains(square) ? 1 : 0);
}

/// Nearly normal with a deviation of 1, but never beyond 3.
double misjudgement(Dice& dice) {
  double sum = 0;
  for (int throws = 0; throws < 3; ++throws) sum += (2 * dice.fraction()) - 1;
  return sum;
}

}  // namespace

Square move_at_level(int level, Searcher& searcher, const Position& position, std::uint64_t seed,
                     Limits budget) {
  if (position.legal_moves().size() == 1) return *position.legal_moves().begin();
  const int empties = Node::of(position).empties();
  Level player = levels.at(level - 1);

  if (player.noise == 0 && empties > varied_until_empties) player = varied_opening;

  const bool counts_out = empties <= player.solved_empties;
  budget.effort = counts_out ? Effort{empties} : Effort{player.depth, Confidence::p73};
  if (counts_out || player.noise == 0) return searcher.best(position, budget).moves.front().square;

  Dice dice(seed);
  Square choice;
  double most = std::numeric_limits<double>::lowest();
  for (const auto& [square, score] : searcher.all(position, budget).moves) {
    const double appeal = (player.insight * score) + ((1 - player.insight) * instinct(position, square)) +
                          (player.noise * misjudgement(dice));
    if (appeal > most) std::tie(most, choice) = std::pair(appeal, square);
  }
  return choice;
}

Millis time_for_move(Millis left, Millis increment, int empties) {
  constexpr int spare_moves = 4;
  return std::min((left / ((empties / 2) + spare_moves)) + increment, left / spare_moves);
}

}  // namespace othello::search
