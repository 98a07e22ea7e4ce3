#include "engine/search/searcher.hpp"

#include <algorithm>

#include "engine/search/heuristics.hpp"

namespace othello::search {
namespace {

using Clock = std::chrono::steady_clock;

/// Whether a search has used that share of its nodes or its time, or is told to stop.
bool is_spent(const Limits& limits, int percent, std::uint64_t nodes, Clock::time_point start) {
  return (limits.nodes && nodes * 100 >= *limits.nodes * percent) ||
         (limits.time && (Clock::now() - start) * 100 >= *limits.time * percent) ||
         (limits.should_stop && limits.should_stop());
}

std::optional<int> second_score(const Verdict& verdict) {
  return verdict.moves.size() > 1 ? std::optional(verdict.moves[1].score) : std::nullopt;
}

}  // namespace

/// Stable. With g++ 12's library, std::stable_sort draws a warning from clang 19.
void sort_by_score(std::vector<MoveScore>& moves) {
  for (auto move = moves.begin(); move != moves.end(); ++move) {
    const auto place =
        std::ranges::upper_bound(moves.begin(), move, move->score, std::greater(), &MoveScore::score);
    std::rotate(place, move, move + 1);
  }
}

std::vector<Effort> passes_for(int empties, Effort last) {
  const bool reaches_end = last.depth >= empties;
  const int deepest = reaches_end ? empties - 12 : last.depth;
  std::vector<Effort> passes{{1, Confidence::certain}};
  for (int depth = 2 + (deepest % 2 == 0 ? 0 : 1); depth <= deepest; depth += 2)
    passes.push_back({depth, reaches_end || depth < deepest ? Confidence::p73 : last.confidence});
  if (!reaches_end) return passes;

  for (const Confidence confidence :
       {Confidence::p73, Confidence::p87, Confidence::p95, Confidence::p98, Confidence::p99}) {
    if (confidence < last.confidence && empties >= 18 + (4 * static_cast<int>(confidence)))
      passes.push_back({empties, confidence});
  }
  passes.push_back({empties, last.confidence});
  return passes;
}

Searcher::Searcher(const Options& options)
    : table_(options.table ? options.table : std::make_shared<Table>(options.table_bits)),
      own_crew_(options.threads > 1 ? std::make_unique<Crew>() : nullptr),
      space_{options.evaluation != nullptr ? options.evaluation : &Evaluation::trained(), table_.get(),
             own_crew_.get()},
      tree_(Tree::make(space_, options.instructions)) {
  const Options alone{.evaluation = space_.evaluation, .instructions = options.instructions, .table = table_};
  try {
    for (int thread = 1; thread < options.threads; ++thread)
      helpers_.emplace_back(
          [helper = std::make_unique<Searcher>(alone), this] { helper->help(*own_crew_, {}); });
  } catch (...) {
    // Or those that have started would never be joined.
    own_crew_->dismiss();
    throw;
  }
}

Searcher::~Searcher() {
  if (own_crew_) own_crew_->dismiss();
}

void Searcher::forget() {
  table_->clear();
  std::ranges::fill(space_.near_end, NearEnd{});
}

void Searcher::help(Crew& crew, const std::function<bool()>& should_leave) {
  lead(&crew);
  space_.meter = {.should_stop = should_leave};
  crew.help(*tree_, space_.meter);
  space_.meter = {};
  lead(nullptr);
}

std::uint64_t Searcher::nodes() const {
  return space_.meter.nodes +
         (space_.crew != nullptr ? space_.crew->helpers_nodes() - helpers_nodes_before_ : 0);
}

bool Searcher::run(const std::function<bool()>& should_stop, const std::function<void()>& search) {
  space_.meter = {.should_stop = should_stop};
  helpers_nodes_before_ = space_.crew != nullptr ? space_.crew->helpers_nodes() : 0;
  try {
    search();
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the meter knows
  }
  space_.meter.should_stop = nullptr;
  table_->grow_older(nodes());
  return !space_.meter.was_told_to_stop;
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

/// Puts the best move first, with its score. The others' scores become upper bounds. If it is stopped, the
/// first is still the best that it knows of.
void Searcher::find_best(const Node& node, Effort effort, std::vector<MoveScore>& moves) {
  moves[0].score = -score_near(node.after(moves[0].square), -moves[0].score, effort.below());
  for (auto move = moves.begin() + 1; move != moves.end(); ++move) {
    const Node next = node.after(move->square);
    const int best = moves[0].score;
    move->score = best == best_score ? best : -tree_->value(next, -best - 1, -best, effort.below());
    if (move->score <= best) continue;
    std::rotate(moves.begin(), move, move + 1);
    moves[0].score = -score_near(next, -moves[0].score, effort.below());
    if (moves[0].score <= best) std::swap(moves[0], moves[1]);
  }
}

void Searcher::score_all(const Node& node, Effort effort, std::vector<MoveScore>& moves) {
  for (MoveScore& move : moves)
    move.score = -score_near(node.after(move.square), -move.score, effort.below());
  sort_by_score(moves);
}

/// The first that reaches `score`, which the hash table mostly knows; or else the best.
MoveScore Searcher::move_that_keeps(const Node& node, int score, Effort effort) {
  const int likely = table_->find(node).moves[0];
  Candidates candidates;
  for (const Square square : node.moves())
    candidates.add(square.index(), 0, square.index() == likely ? 1 : 0);
  MoveScore move{*node.moves().begin(), no_score};
  while (candidates.size() > 0 && move.score < score) {
    const Square square(candidates.take_best().square);
    const int reached = -tree_->value(node.after(square), -score, 1 - score, effort.below());
    if (reached > move.score) move = {square, std::min(reached, score)};
  }
  return move;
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

  const auto start = Clock::now();
  const auto has_spent = [&](int percent) { return is_spent(limits, percent, nodes(), start); };
  const bool wants_one = wanted == 1 && !also;
  // A pass takes longer than all before it together, so one that starts late is wasted, unless a part of it
  // will do.
  const int latest_start = wants_one ? 75 : 50;
  std::vector<MoveScore> moves;
  for (const Square square : node.moves()) moves.push_back({square});
  Verdict verdict;
  const auto make_passes = [&] {
    for (const Effort effort : passes_for(node.empties(), limits.effort)) {
      if (wanted > 1 || effort.depth == 1) {
        score_all(node, effort, moves);
      } else {
        find_best(node, effort, moves);
      }
      std::vector<MoveScore> shown(moves.begin(),
                                   moves.begin() + std::min<std::ptrdiff_t>(wanted, std::ssize(moves)));
      if (also && also != moves[0].square) {
        const int guess = second_score(verdict).value_or(moves[0].score);
        shown.push_back(
            {*also, std::min(-score_near(node.after(*also), -guess, effort.below()), moves[0].score)});
      }
      verdict = {shown, moves[0].score, effort, effort == Effort{node.empties(), Confidence::certain}};
      if (has_spent(latest_start)) break;
    }
  };
  const bool is_whole = run([&] { return !verdict.moves.empty() && has_spent(100); }, make_passes);
  if (!is_whole && wants_one) {
    verdict.moves = {moves[0]};
    verdict.score = moves[0].score;
  }
  verdict.nodes = nodes();
  return verdict;
}

std::optional<int> Searcher::score_of(const Position& position, MoveScore move, Effort effort,
                                      const std::function<bool()>& should_stop) {
  const Node next = Node::of(position).after(move.square);
  if (!run(should_stop, [&] { move.score = -score_near(next, -move.score, effort.below()); }))
    return std::nullopt;
  return move.score;
}

std::optional<std::vector<Square>> Searcher::line_of(const Position& position, MoveScore move, Effort effort,
                                                     const std::function<bool()>& should_stop) {
  std::vector<Square> line;
  const auto follow = [&] {
    for (Node node = Node::of(position);;) {
      line.push_back(move.square);
      node = node.after(move.square);
      effort = effort.below();
      const bool passes = node.moves().empty();
      if (passes) node = node.after_pass();
      if (effort.depth == 0 || node.moves().empty()) return;
      move = move_that_keeps(node, passes ? move.score : -move.score, effort);
    }
  };
  if (!run(should_stop, follow)) return std::nullopt;
  return line;
}

}  // namespace othello::search
