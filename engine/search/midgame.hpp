#pragma once

#include "engine/search/endgame.hpp"
#include "engine/search/leaves.hpp"

namespace othello::search {

/// Principal variation search with a hash table and Multi-ProbCut. `Cpu` generates the moves and flips.
template <class Cpu>
class Midgame final : public Tree {
 public:
  explicit Midgame(Workspace& workspace) : space_(workspace), endgame_(workspace) {}

  int value(const Node& node, int alpha, int beta, Effort effort) override {
    confidence_ = effort.confidence;
    probes_ = 0;
    const Spot spot{patterns::Features::of(node), node, node.empties()};
    return search(spot, alpha, beta, std::min(effort.depth, spot.empties));
  }

  std::uint64_t count_leaves(const Node& node, int depth) const override { return leaves<Cpu>(node, depth); }

 private:
  /// Up to this many empty squares, `Endgame` takes over.
  static constexpr int last_squares = 11;
  static constexpr int least_pruned_empties = 13;
  /// Nearer the leaves, looking every child up costs more than it saves.
  static constexpr int least_depth_to_look_ahead = 6;
  static constexpr int most_nested_probes = 2;

  struct Spot {
    patterns::Features features{};
    Node node;
    int empties = 0;

    [[gnu::always_inline]] Spot after(int square, Bitboard flipped) const {
      return {features.after(square, flipped), node.after(square, flipped), empties - 1};
    }
    Spot after_pass() const { return {features.after_pass(), node.after_pass(), empties}; }
  };

  [[gnu::always_inline]] int guess(const Spot& spot) {
    ++space_.meter.nodes;
    if (spot.node.own == 0) return -best_score;
    return Evaluation::in_discs(space_.evaluation->fine(spot.features, spot.empties));
  }

  /// The last plies before the evaluation, without hashing or sorting.
  template <int Depth>
  int glance(const Spot& spot, int alpha, int beta) {
    ++space_.meter.nodes;
    Bitboard moves = Cpu::moves(spot.node);
    if (moves == 0) {
      return Cpu::moves(spot.node.after_pass()) == 0 ? spot.node.final_score()
                                                     : -glance<Depth>(spot.after_pass(), -beta, -alpha);
    }
    int best = no_score;
    while (moves != 0 && best < beta) {
      Bitboard choice = moves;
      for (const Bitboard liked : {corners, ~x_squares, ~c_squares})
        choice = (choice & liked) != 0 ? choice & liked : choice;
      const int square = std::countr_zero(choice);
      moves ^= bit(square);
      const Spot next = spot.after(square, Cpu::flips(spot.node, square));
      if constexpr (Depth == 1) {
        best = std::max(best, -guess(next));
      } else {
        best = std::max(best, -glance<Depth - 1>(next, -beta, -std::max(alpha, best)));
      }
    }
    return best;
  }

  int search(const Spot& spot, int alpha, int beta, int depth) {
    const Node& node = spot.node;
    const bool is_test = beta == alpha + 1;
    if (depth == spot.empties) {
      if (depth == 0 || (is_test && depth <= last_squares)) return endgame_.test(node, alpha);
      if (const int most = ceiling(stability_, node, alpha, depth); most <= alpha) return most;
    } else if (depth <= 2) {
      if (depth == 0) return guess(spot);
      return depth == 1 ? glance<1>(spot, alpha, beta) : glance<2>(spot, alpha, beta);
    }

    ++space_.meter.nodes;
    space_.meter.check();
    const Bitboard moves = Cpu::moves(node);
    if (moves == 0) {
      return Cpu::moves(node.after_pass()) == 0 ? node.final_score()
                                                : -search(spot.after_pass(), -beta, -alpha, depth);
    }
    const Finding* found = space_.table.find(node);
    const Finding known = found != nullptr ? *found : Finding{};
    if (known.covers(effort_at(spot, depth))) {
      if (known.lower >= beta || known.lower == known.upper) return known.lower;
      if (known.upper <= alpha) return known.upper;
    }
    if (const int cut = is_test ? probable_cut(spot, alpha, depth) : no_score; cut != no_score) return cut;
    return search_moves(spot, moves, known, alpha, beta, depth);
  }

  /// Nothing is pruned near the end, so what is found there is certain.
  Effort effort_at(const Spot& spot, int depth) const {
    return {depth, depth == spot.empties && depth < least_pruned_empties ? Confidence::certain : confidence_};
  }

  int search_moves(const Spot& spot, Bitboard moves, const Finding& known, int alpha, int beta, int depth) {
    const std::uint64_t nodes_before = space_.meter.nodes;
    const Effort effort = effort_at(spot, depth);
    Candidates candidates;
    for (const Square square : Squares{moves}) {
      const Bitboard flipped = Cpu::flips(spot.node, square.index());
      candidates.add(square.index(), flipped);
      if (depth > 3) space_.table.prefetch(spot.node.after(square.index(), flipped));
    }

    int best = no_score;
    int best_move = no_square;
    const auto try_move = [&](const Candidate& move) {
      const Spot next = spot.after(move.square, move.flipped);
      const int floor = std::max(alpha, best);
      int score = best == no_score ? no_score : -search(next, -floor - 1, -floor, depth - 1);
      if (score == no_score || (score > floor && score < beta))
        score = -search(next, -beta, -floor, depth - 1);
      if (score > best) {
        best = score;
        best_move = move.square;
      }
    };

    if (depth >= least_depth_to_look_ahead)
      std::tie(best, best_move) = known_cut(spot.node, candidates, beta, effort);
    // The best move of an earlier search often spares the ranking of the rest.
    if (best < beta && known.moves[0] != no_square) {
      for (Candidate& move : candidates) move.promise = move.square == known.moves[0] ? 1 : 0;
      try_move(candidates.take_best());
    }
    if (best < beta && candidates.size() > 1) rank(spot, candidates, known, alpha, depth);
    while (best < beta && candidates.size() > 0) try_move(candidates.take_best());

    if (Finding* finding = space_.table.place(spot.node, effort, space_.meter.nodes - nodes_before))
      finding->narrow(alpha, beta, best, best_move);
    return best;
  }

  /// The score and square of a move that is already known to reach `beta`, if there is one.
  std::pair<int, int> known_cut(const Node& node, Candidates& candidates, int beta, Effort effort) const {
    for (const Candidate& move : candidates) {
      const Finding* reply = space_.table.find(node.after(move.square, move.flipped));
      if (reply != nullptr && -reply->upper >= beta && reply->covers({effort.depth - 1, effort.confidence}))
        return {-reply->upper, move.square};
    }
    return {no_score, no_square};
  }

  /// By the opponent's replies and by a search that is deeper where more is at stake.
  void rank(const Spot& spot, Candidates& candidates, const Finding& known, int alpha, int depth) {
    const bool is_solving = depth == spot.empties;
    const int look = std::clamp((depth - (is_solving ? 15 : 6)) / 3, 0, 6);
    // In `Weights::units_a_disc`, like all that makes a promise here.
    const int reply_cost = is_solving ? 30 : 8;
    constexpr int window = 12;
    for (Candidate& move : candidates) {
      const Spot next = spot.after(move.square, move.flipped);
      const int fine = look == 0 ? space_.evaluation->fine(next.features, next.empties)
                                 : Weights::units_a_disc * search(next, std::max(-alpha - window, no_score),
                                                                  std::min(window - alpha, -no_score), look);
      move.promise = -fine - (reply_cost * mobility(Cpu::moves(next.node)));
      if (is_solving) move.promise -= 2 * frontier(next.node);
      if (move.square == known.moves[1]) move.promise += 32;
      if (next.node.own == 0) move.promise = 1 << 20;
    }
    space_.meter.nodes += candidates.size();
  }

  /// `no_score` unless a shallow search makes the result of this test likely enough.
  int probable_cut(const Spot& spot, int alpha, int depth) {
    const Effort effort = effort_at(spot, depth);
    if (effort.confidence == Confidence::certain || probes_ >= most_nested_probes) return no_score;
    const ProbCut cut = ProbCut::at(spot.empties, effort);
    const int guessed = guess(spot);
    const auto exceeds = [&](int bar) {
      ++probes_;
      const int score = search(spot, bar, bar + 1, cut.shallow_depth);
      --probes_;
      return score > bar;
    };
    if (guessed > alpha + cut.hint && alpha + cut.margin < best_score - 1 && exceeds(alpha + cut.margin))
      return alpha + 1;
    if (guessed <= alpha - cut.hint && alpha - cut.margin > -best_score && !exceeds(alpha - cut.margin))
      return alpha;
    return no_score;
  }

  Workspace& space_;
  const Stability& stability_ = Stability::get();
  Endgame<Cpu> endgame_;
  Confidence confidence_ = Confidence::certain;
  /// How many of ProbCut's shallow searches are under way.
  int probes_ = 0;
};

}  // namespace othello::search
