#include "engine/search/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/search/heuristics.hpp"
#include "engine/search/model.hpp"
#include "engine/search/results.hpp"

namespace othello::search {
namespace {

constexpr int games_a_round = 5000;
/// The latest positions, from which each round's lesson is drawn.
constexpr std::size_t most_remembered = 12'000'000;
/// No search guesses nearer the end than this.
constexpr int fewest_learnt_empties = 4;

/// Early games are quick and learnt from boldly; later ones are better and learnt from with care.
struct Schedule {
  int depth = 0;
  int solved_empties = 0;
  /// How much of a label comes from the rest of the game, and not from the position's own search.
  float lambda = 0;

  static Schedule of(int game, int games) {
    const int percent = static_cast<int>(std::int64_t{100} * game / games);
    if (percent < 12) return {1, 8, 0.85F};
    if (percent < 40) return {2, 9, 0.8F};
    // An odd depth flatters the side to move, and an even one the opponent.
    return {game % 4 == 0 ? 4 : 3, 11, 0.75F};
  }
};

struct Ply {
  Node node;
  int score = 0;
  /// The next ply says nothing about this one: the move was random, or the score is exact.
  bool stands_alone = false;
  bool is_pass = false;
};

/// Plain alpha-beta, so that the weights do not depend on how `Searcher` is tuned. Of equal moves it takes
/// the one that looks best.
MoveScore best_move(Tree& tree, const Node& node, int alpha, int beta, int depth) {
  const bool is_solving = depth == node.empties();
  const auto score_after = [&](const Node& next, int floor, int roof) {
    if (is_solving || depth <= 3) return -tree.value(next, -roof, -floor, {depth - 1});
    if (!next.moves().empty()) return -best_move(tree, next, -roof, -floor, depth - 1).score;
    if (next.after_pass().moves().empty()) return -next.final_score();
    return best_move(tree, next.after_pass(), floor, roof, depth - 1).score;
  };
  Candidates candidates;
  for (const Square square : node.moves()) {
    const Node next = node.after(square);
    const int looks = depth > 1 ? -tree.value(next, no_score, -no_score, {0}) : 0;
    candidates.add(square.index(), node.other ^ next.own, (looks * Square::count) - square.index());
  }
  MoveScore best{Square(), no_score};
  while (candidates.size() > 0 && best.score < beta) {
    const Candidate move = candidates.take_best();
    const Node next = node.after(move.square, move.flipped);
    const int floor = std::max(alpha, best.score);
    if (is_solving && floor > no_score && score_after(next, floor, floor + 1) <= floor) continue;
    if (const int score = score_after(next, floor, beta); score > best.score)
      best = {Square(move.square), score};
  }
  return best;
}

std::vector<Ply> play_game(Tree& tree, const Schedule& schedule, Dice& dice) {
  constexpr int most_random_plies = 13;
  constexpr double slips = 0.04;
  std::vector<Ply> plies;
  Node node = Node::of(Position::standard(Color::black));
  for (int random_plies = dice.below(most_random_plies + 1);
       !node.moves().empty() || !node.after_pass().moves().empty(); --random_plies) {
    if (node.moves().empty()) {
      plies.push_back({.node = node, .is_pass = true});
      node = node.after_pass();
    }
    const bool is_solved = node.empties() <= schedule.solved_empties;
    const auto [best, score] =
        best_move(tree, node, no_score, -no_score, is_solved ? node.empties() : schedule.depth);
    const Square move = random_plies > 0 || dice.fraction() < slips ? dice.one_of(node.moves()) : best;
    plies.push_back({node, score, is_solved || move != best});
    node = node.after(move);
  }
  plies.push_back({node, node.final_score(), true});
  return plies;
}

}  // namespace

Weights train(const Training& training, const std::function<void(TrainingProgress)>& report) {
  Dice dice(training.seed);
  Model model(dice);
  std::vector<Sample> remembered;
  std::size_t seen = 0;
  for (int played = 0; played < training.games;) {
    const Evaluation evaluation(model.rounded());
    Table table(12);
    Workspace workspace{&evaluation, &table};
    const auto tree = Tree::make(workspace, fastest_instructions());
    const float rate = 0.007F * (1.005F - (static_cast<float>(played) / static_cast<float>(training.games)));

    std::size_t steps = 0;
    for (const int last = std::min(played + games_a_round, training.games); played < last; ++played) {
      const Schedule schedule = Schedule::of(played, training.games);
      const std::vector<Ply> plies = play_game(*tree, schedule, dice);
      for (float label = 0; const Ply& ply : std::views::reverse(plies)) {
        const auto score = static_cast<float>(ply.score);
        label = ply.stands_alone ? score : score + ((ply.is_pass ? 1 : schedule.lambda) * (-label - score));
        if (ply.node.empties() < fewest_learnt_empties) continue;
        if (remembered.size() < most_remembered) remembered.emplace_back();
        remembered[seen++ % most_remembered] = {ply.node, label};
        // A position that cost more is learnt from more often.
        steps += schedule.depth;
      }
    }
    // Young weights change quickly, and leave old labels behind.
    const std::size_t recent = std::min(remembered.size(), std::max(seen / 8, steps));
    std::vector<Sample> lesson(steps);
    for (Sample& sample : lesson) sample = remembered[(seen - 1 - (dice.next() % recent)) % most_remembered];
    report({played, std::sqrt(model.learn(lesson, rate) / static_cast<double>(steps))});
  }
  return model.rounded();
}

}  // namespace othello::search
