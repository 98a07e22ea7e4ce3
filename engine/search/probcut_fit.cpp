#include "engine/search/probcut_fit.hpp"

#include <cmath>
#include <map>
#include <tuple>
#include <vector>

#include "engine/search/dice.hpp"
#include "engine/search/heuristics.hpp"

namespace othello::search {
namespace {

constexpr int deepest_measured = 11;
constexpr int most_solved_empties = 24;

/// Of the differences between two searches.
struct Spread {
  double squares = 0;
  int count = 0;
};
/// By empty squares, depth and shallow depth.
using Spreads = std::map<std::tuple<int, int, int>, Spread>;

/// By tests that each say "more" or "no more", which together are quicker than one wide window.
int score_at(Tree& tree, const Node& node, int guess, int depth) {
  for (int lower = -best_score, upper = best_score; lower < upper;) {
    const int bar = guess == lower ? guess : guess - 1;
    guess = tree.value(node, bar, bar + 1, {depth});
    (guess > bar ? lower : upper) = guess;
  }
  return guess;
}

void measure(Tree& tree, const Node& node, Spreads& spreads) {
  const int empties = node.empties();
  std::vector<int> scores;
  const auto add = [&](int depth) {
    const int score = score_at(tree, node, scores.empty() ? 0 : scores.back(), depth);
    for (int shallow = 0; shallow < std::ssize(scores) && shallow <= depth - 2; ++shallow) {
      if (shallow != 0 && (depth - shallow) % 2 != 0) continue;
      if (shallow > ProbCut::shallow_depth(depth) + 2) break;
      Spread& spread = spreads[{empties, depth, shallow}];
      spread.squares += std::pow(score - scores[shallow], 2);
      ++spread.count;
    }
    scores.push_back(score);
  };
  for (int depth = 0; depth <= std::min(deepest_measured, empties - 6); ++depth) add(depth);
  if (empties <= most_solved_empties) add(empties);
}

/// Weighted least squares, by Gauss-Jordan elimination of the normal equations.
Deviations::Terms fitted_terms(const Spreads& spreads, bool reaches_end) {
  constexpr std::size_t terms = Deviations::terms;
  std::array<std::array<double, terms + 1>, terms> rows{};
  // Gives an answer even to too few samples.
  for (std::size_t row = 0; row < terms; ++row) rows[row][row] = 0.01;
  for (const auto& [key, spread] : spreads) {
    const auto [empties, depth, shallow] = key;
    if ((depth == empties) != reaches_end) continue;
    const Deviations::Terms values = Deviations::terms_of(empties, depth, shallow);
    // Rounding to whole discs alone leaves this much.
    const double deviation = std::sqrt(std::max(spread.squares / spread.count, 1 / 6.0));
    for (std::size_t row = 0; row < terms; ++row) {
      for (std::size_t column = 0; column < terms; ++column)
        rows[row][column] += spread.count * values[row] * values[column];
      rows[row][terms] += spread.count * values[row] * std::log(deviation);
    }
  }
  for (std::size_t pivot = 0; pivot < terms; ++pivot) {
    for (std::size_t row = 0; row < terms; ++row) {
      const double factor = row == pivot ? 0 : rows[row][pivot] / rows[pivot][pivot];
      for (std::size_t column = 0; column <= terms; ++column)
        rows[row][column] -= factor * rows[pivot][column];
    }
  }
  Deviations::Terms solution{};
  for (std::size_t row = 0; row < terms; ++row) solution[row] = rows[row][terms] / rows[row][row];
  return solution;
}

Square good_move(Tree& tree, const Node& node) {
  constexpr int depth = 3;
  std::pair<int, Square> best{no_score, Square()};
  for (const Square square : node.moves()) {
    const int score = -tree.value(node.after(square), no_score, -no_score, {depth});
    if (score > best.first) best = {score, square};
  }
  return best.second;
}

}  // namespace

Deviations fit_probcut(const Fitting& fitting, const std::function<void(int)>& report) {
  constexpr int random_plies = 6;
  constexpr double slips = 0.05;
  // Games take turns with the numbers of empty squares.
  constexpr int plies_apart = 5;
  Dice dice(fitting.seed);
  Table table(18);
  Workspace workspace{&Evaluation::trained(), &table};
  const auto tree = Tree::make(workspace, fastest_instructions());
  Spreads spreads;
  for (int game = 0; game < fitting.games; report(++game)) {
    Node node = Node::of(Position::standard(Color::black));
    for (int ply = 0; node.empties() >= 10; ++ply) {
      if (node.moves().empty()) node = node.after_pass();
      if (node.moves().empty()) break;
      if (ply >= random_plies && ply % plies_apart == game % plies_apart) {
        measure(*tree, node, spreads);
        // A deeper result would answer for a shallow search.
        table.clear();
      }
      const bool is_random = ply < random_plies || dice.fraction() < slips;
      node = node.after(is_random ? dice.one_of(node.moves()) : good_move(*tree, node));
    }
  }
  return {fitted_terms(spreads, false), fitted_terms(spreads, true)};
}

}  // namespace othello::search
