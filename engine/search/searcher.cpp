#include "engine/search/searcher.hpp"

#include <algorithm>

#include "engine/search/heuristics.hpp"

namespace othello::search {
namespace {

using Clock = std::chrono::steady_clock;

/// The passes of a search. Each orders the moves and guesses the score for the next, so the last is quicker
/// than it would be alone.
std::vector<Effort> passes_for(int empties, Effort last) {
  const bool reaches_end = last.depth >= empties;
  const int deepest = reaches_end ? empties - 14 : last.depth;
  std::vector<Effort> passes{{1, Confidence::certain}};
  for (int depth = 2 + (deepest % 2 == 0 ? 0 : 1); depth <= deepest; depth += 2)
    passes.push_back({depth, reaches_end || depth < deepest ? Confidence::p73 : last.confidence});
  if (!reaches_end) return passes;

  for (const Confidence confidence :
       {Confidence::p73, Confidence::p87, Confidence::p95, Confidence::p98, Confidence::p99}) {
    if (confidence < last.confidence && empties >= 18 + (5 * static_cast<int>(confidence)))
      passes.push_back({empties, confidence});
  }
  passes.push_back({empties, last.confidence});
  return passes;
}

/// Equal moves keep their order.
void sort_by_score(std::vector<MoveScore>& moves) {
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    const auto place =
        std::ranges::upper_bound(moves.begin(), move, move->score, std::greater(), &MoveScore::score);
    std::rotate(place, move, move + 1);
  }
}

}  // namespace

Searcher::Searcher(const Options& options)
    : space_(new Workspace{options.evaluation != nullptr ? options.evaluation : &Evaluation::trained(),
                           Table(options.table_bits)}),
      tree_(Tree::make(*space_, options.instructions)) {}

void Searcher::forget() {
  space_->table.clear();
  std::ranges::fill(space_->near_end, Finding{});
}

/// Narrow windows round a good guess are much quicker than one wide window.
int Searcher::score_near(const Node& node, int guess, Effort effort) {
  const bool is_solving = effort.depth >= node.empties();
  // Final margins are even.
  if (is_solving && guess % 2 != 0) guess += guess > 0 ? -1 : 1;
  int alpha = guess - 1;
  int beta = guess + 1;
  for (int widening = 2, failures = 0;; widening += is_solving && failures < 8 ? 0 : std::min(widening, 64)) {
    alpha = std::max(alpha, no_score);
    beta = std::min(beta, -no_score);
    const int score = tree_->value(node, alpha, beta, effort);
    if (score > alpha && score < beta) return score;
    const int parity = is_solving && score % 2 != 0 ? 0 : 1;
    // A selective search may contradict itself, so a window that keeps failing only grows.
    const bool keeps_failing = ++failures > 8;
    if (score <= alpha) {
      if (!keeps_failing) beta = score + parity;
      alpha = score + parity - widening;
    } else {
      if (!keeps_failing) alpha = score - parity;
      beta = score - parity + widening;
    }
  }
}

/// Puts the best move first, with its score. The others' scores become upper bounds.
void Searcher::find_best(const Node& node, Effort effort, std::vector<MoveScore>& moves) {
  const Effort below{effort.depth - 1, effort.confidence};
  moves[0].score = -score_near(node.after(moves[0].square), -moves[0].score, below);
  for (auto move = moves.begin() + 1; move != moves.end(); ++move) {
    const Node next = node.after(move->square);
    const int best = moves[0].score;
    move->score = best == best_score ? best : -tree_->value(next, -best - 1, -best, below);
    if (move->score > best) move->score = -score_near(next, -move->score, below);
    if (move->score > best) std::rotate(moves.begin(), move, move + 1);
  }
}

Verdict Searcher::deepen(const Position& position, const Limits& limits, std::optional<Square> also,
                         int wanted) {
  const Node node = Node::of(position);
  if (node.moves().empty()) {
    if (position.is_over()) return {.score = node.final_score(), .is_exact = true};
    Verdict reply = best(position.after_pass(), limits);
    reply.moves.clear();
    reply.score = -reply.score;
    return reply;
  }

  Meter& meter = space_->meter;
  const auto start = Clock::now();
  const auto has_spent = [&](int percent) {
    return (limits.nodes && meter.nodes * 100 >= *limits.nodes * percent) ||
           (limits.time && (Clock::now() - start) * 100 >= *limits.time * percent) ||
           (limits.should_stop && limits.should_stop());
  };
  meter = {};
  space_->table.begin_search();

  std::vector<MoveScore> moves;
  for (const Square square : node.moves()) moves.push_back({square});
  Verdict verdict;
  try {
    for (const Effort effort : passes_for(node.empties(), limits.effort)) {
      const Effort below{effort.depth - 1, effort.confidence};
      if (wanted > 1 || effort.depth == 1) {
        for (MoveScore& move : moves) move.score = -score_near(node.after(move.square), -move.score, below);
        sort_by_score(moves);
      } else {
        find_best(node, effort, moves);
      }
      std::vector<MoveScore> shown(moves.begin(),
                                   moves.begin() + std::min<std::ptrdiff_t>(wanted, std::ssize(moves)));
      if (also && also != moves[0].square) {
        const int guess = verdict.moves.size() > 1 ? verdict.moves[1].score : moves[0].score;
        shown.push_back({*also, std::min(-score_near(node.after(*also), -guess, below), moves[0].score)});
      }
      verdict = {shown, moves[0].score, effort, effort == Effort{node.empties(), Confidence::certain}};

      // A pass takes longer than all before it together, so one that starts late is wasted.
      if (has_spent(50)) break;
      meter.should_stop = [&] { return has_spent(100); };
    }
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the last whole pass stands
  }
  meter.should_stop = nullptr;
  verdict.nodes = meter.nodes;
  return verdict;
}

}  // namespace othello::search
