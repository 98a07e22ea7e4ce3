#include "engine/search/trainer.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/search/dice.hpp"
#include "engine/search/heuristics.hpp"

namespace othello::search {
namespace {

constexpr int games_a_round = 5000;

/// The weights as they are being learnt, in discs.
class Model {
 public:
  /// Moves the weights toward `label`, and returns how far off they were.
  float learn(const Node& node, float label, float rate) {
    const int empties = node.empties();
    const auto [first, lean] = Weights::blend_at(static_cast<float>(empties));
    const patterns::Lanes contents = patterns::Features::of(node).contents();
    std::array<Weight*, patterns::count> used{};
    float guess = bias_[empties];
    for (int pattern = 0; pattern < patterns::count; ++pattern) {
      Weight& weight = weights_[sharing_.weight_of[patterns::layout.offsets[pattern] + contents[pattern]]];
      used[pattern] = &weight;
      guess += weight.shared + (weight.anchors[first] * (1 - lean)) + (weight.anchors[first + 1] * lean);
    }
    const float step = rate * (label - guess);
    bias_[empties] += step;
    for (Weight* weight : used) {
      weight->shared += step / 2;
      weight->anchors[first] += step * (1 - lean);
      weight->anchors[first + 1] += step * lean;
    }
    return label - guess;
  }

  Weights rounded() const {
    const auto in_units = [](float discs) {
      return static_cast<std::int8_t>(std::clamp(std::lround(discs * Weights::units_a_disc), -127L, 127L));
    };
    Weights weights;
    std::ranges::transform(bias_, weights.bias.begin(), in_units);
    auto value = weights.values.begin();
    for (const Weight& weight : weights_) {
      for (const float anchor : weight.anchors) *value++ = in_units(weight.shared + anchor);
    }
    return weights;
  }

 private:
  struct Weight {
    std::array<float, Weights::anchors> anchors{};
    /// Lets a rare pattern learn from every phase of the game.
    float shared = 0;
  };

  const patterns::Sharing& sharing_ = patterns::sharing();
  std::vector<Weight> weights_ = std::vector<Weight>(sharing_.weights);
  std::array<float, Square::count> bias_{};
};

/// Early games are quick and learnt from boldly; later ones are better and learnt from with care.
struct Schedule {
  int depth = 0;
  int solved_empties = 0;
  /// How much of a label comes from the rest of the game, and not from the position's own search.
  float lambda = 0;
  float rate = 0;

  static Schedule at(float done) {
    const float rate = 0.004F * std::pow(0.04F, done);
    if (done < 0.1F) return {1, 9, 0.9F, rate};
    if (done < 0.4F) return {2, 10, 0.85F, rate};
    return {3, 11, 0.75F, rate};
  }
};

struct Turn {
  Node node;
  int score = 0;
  /// The next turn says nothing about this one: the move was random, or the score is exact.
  bool stands_alone = false;
  bool is_pass = false;
};

/// Of equal moves, the first. Unlike `Searcher`'s, this choice does not depend on how the search is tuned.
std::pair<Square, int> best_move(Tree& tree, const Node& node, int depth) {
  std::pair<Square, int> best{Square(), no_score};
  for (const Square square : node.moves()) {
    const Node next = node.after(square);
    const Effort effort{depth - 1};
    if (depth > 3 && best.second > no_score &&
        -tree.value(next, -best.second - 1, -best.second, effort) <= best.second)
      continue;
    if (const int score = -tree.value(next, no_score, -best.second, effort); score > best.second)
      best = {square, score};
  }
  return best;
}

std::vector<Turn> play_game(Tree& tree, const Schedule& schedule, Dice& dice) {
  constexpr int most_random_plies = 13;
  constexpr double slips = 0.04;
  std::vector<Turn> turns;
  Node node = Node::of(Position::standard(Color::black));
  for (int random_plies = dice.below(most_random_plies + 1);
       !node.moves().empty() || !node.after_pass().moves().empty(); --random_plies) {
    if (node.moves().empty()) {
      turns.push_back({.node = node, .is_pass = true});
      node = node.after_pass();
    }
    const bool is_solved = node.empties() <= schedule.solved_empties;
    const auto [best, score] = best_move(tree, node, is_solved ? node.empties() : schedule.depth);
    const Square move = random_plies > 0 || dice.fraction() < slips ? dice.one_of(node.moves()) : best;
    turns.push_back({node, score, is_solved || move != best});
    node = node.after(move);
  }
  turns.push_back({node, node.final_score(), true});
  return turns;
}

}  // namespace

Weights train(const Training& training, const std::function<void(TrainingProgress)>& report) {
  Model model;
  Dice dice(training.seed);
  for (int played = 0; played < training.games;) {
    const Evaluation evaluation(model.rounded());
    Workspace workspace{&evaluation, Table(12)};
    const auto tree = Tree::make(workspace, fastest_instructions());
    const Schedule schedule = Schedule::at(static_cast<float>(played) / static_cast<float>(training.games));

    double squared_errors = 0;
    double positions = 0;
    for (const int last = std::min(played + games_a_round, training.games); played < last; ++played) {
      float label = 0;
      const std::vector<Turn> turns = play_game(*tree, schedule, dice);
      for (const Turn& turn : std::views::reverse(turns)) {
        const auto score = static_cast<float>(turn.score);
        label = turn.stands_alone ? score : std::lerp(score, -label, turn.is_pass ? 1 : schedule.lambda);
        if (turn.node.empties() == 0) continue;
        const float error = model.learn(turn.node, label, schedule.rate);
        squared_errors += error * error;
        ++positions;
      }
    }
    report({played, std::sqrt(squared_errors / positions)});
  }
  return model.rounded();
}

}  // namespace othello::search
