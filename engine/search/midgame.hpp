#pragma once

#include "engine/search/endgame.hpp"
#include "engine/search/leaves.hpp"

namespace othello::search {

/// Principal variation search with a hash table and Multi-ProbCut. `Cpu` generates the moves and flips, and
/// evaluates.
template <class Cpu>
class Midgame final : public Tree {
 public:
  explicit Midgame(Workspace& workspace) : space_(workspace), endgame_(workspace) {}

  int value(const Node& node, int alpha, int beta, Effort effort) override {
    const Spot spot = Spot::of(node);
    return search(spot, alpha, beta, {std::min(effort.depth, spot.empties), effort.confidence});
  }

  int score_of(const Split& split, const Candidate& move, int floor) override {
    const Aim aim{split.effort.depth, split.effort.confidence, static_cast<std::uint8_t>(split.probes)};
    return younger_brother(Spot::of(split.node), move, floor, split.beta, aim);
  }

  std::uint64_t count_leaves(const Node& node, int depth) const override { return leaves<Cpu>(node, depth); }

 private:
  /// Up to this many empty squares, `Endgame` takes over.
  static constexpr int last_squares = 12;
  static_assert(last_squares <= Endgame<Cpu>::most_empties);
  static constexpr int least_pruned_empties = 14;
  /// Nearer the leaves, looking every child up costs more than it saves.
  static constexpr int least_depth_to_look_ahead = 6;
  static constexpr int most_nested_probes = 2;
  /// Smaller searches are over before a helper has begun.
  static constexpr int least_shared_empties = 15;
  static constexpr int least_shared_depth = 8;

  struct Spot {
    patterns::Features features{};
    Node node;
    int empties = 0;

    [[gnu::always_inline]] static Spot of(const Node& node) {
      return {patterns::Features::of(node), node, node.empties()};
    }
    [[gnu::always_inline]] Spot after(int square, Bitboard flipped) const {
      return {features.after(square, flipped), node.after(square, flipped), empties - 1};
    }
    Spot after_pass() const { return {features.after_pass(), node.after_pass(), empties}; }
  };

  /// An `Effort`, and how many of ProbCut's shallow searches are under way.
  struct Aim {
    int depth = 0;
    Confidence confidence = Confidence::certain;
    std::uint8_t probes = 0;

    Aim to(int other_depth) const { return {other_depth, confidence, probes}; }
    /// Nothing is pruned near the end, so what is found there is certain.
    Effort effort_at(const Spot& spot) const {
      return {depth,
              depth == spot.empties && depth < least_pruned_empties ? Confidence::certain : confidence};
    }
  };

  /// In `Evaluation::units_a_disc`. `moves` are those of `spot`.
  [[gnu::noinline]] int fine(const Spot& spot, Bitboard moves) {
    ++space_.meter.nodes;
    return Cpu::evaluate(*space_.evaluation,
                         Inputs::of(spot.features, spot.empties, moves, Cpu::moves(spot.node.after_pass())));
  }

  [[gnu::always_inline]] int guess(const Spot& spot, Bitboard moves) {
    return spot.node.own == 0 ? -best_score : Evaluation::in_discs(fine(spot, moves));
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
        best = std::max(best, -guess(next, Cpu::moves(next.node)));
      } else {
        best = std::max(best, -glance<Depth - 1>(next, -beta, -std::max(alpha, best)));
      }
    }
    return best;
  }

  int search(const Spot& spot, int alpha, int beta, Aim aim) {
    const Node& node = spot.node;
    const int depth = aim.depth;
    const bool is_test = beta == alpha + 1;
    if (depth == spot.empties) {
      if (depth == 0 || (is_test && depth <= last_squares)) return endgame_.test(node, alpha);
      if (const int most = ceiling(stability_, node, alpha, depth); most <= alpha) return most;
    } else if (depth <= 2) {
      if (depth == 0) return guess(spot, Cpu::moves(node));
      return depth == 1 ? glance<1>(spot, alpha, beta) : glance<2>(spot, alpha, beta);
    }

    ++space_.meter.nodes;
    space_.meter.check();
    const Bitboard moves = Cpu::moves(node);
    if (moves == 0) {
      return Cpu::moves(node.after_pass()) == 0 ? node.final_score()
                                                : -search(spot.after_pass(), -beta, -alpha, aim);
    }
    const Finding known = space_.table->find(node);
    if (known.covers(aim.effort_at(spot))) {
      if (known.lower >= beta || known.lower == known.upper) return known.lower;
      if (known.upper <= alpha) return known.upper;
    }
    if (const int cut = is_test ? probable_cut(spot, moves, alpha, aim) : no_score; cut != no_score)
      return cut;
    return search_moves(spot, moves, known, alpha, beta, aim);
  }

  [[gnu::always_inline]] int after_move(const Spot& spot, const Candidate& move, int alpha, int beta,
                                        Aim aim) {
    if (aim.depth == spot.empties && aim.depth - 1 <= last_squares && beta == alpha + 1)
      return -endgame_.test(spot.node.after(move.square, move.flipped), -beta);
    return -search(spot.after(move.square, move.flipped), -beta, -alpha, aim.to(aim.depth - 1));
  }

  /// A move that is not the node's first, and so is probably no better than `floor`.
  int younger_brother(const Spot& spot, const Candidate& move, int floor, int beta, Aim aim) {
    const int score = after_move(spot, move, floor, floor + 1, aim);
    return score > floor && score < beta ? after_move(spot, move, floor, beta, aim) : score;
  }

  int search_moves(const Spot& spot, Bitboard moves, const Finding& known, int alpha, int beta, Aim aim) {
    const std::uint64_t nodes_before = space_.meter.nodes;
    const Effort effort = aim.effort_at(spot);
    const bool is_solving = aim.depth == spot.empties;
    const bool hashes_children = aim.depth > (is_solving ? last_squares + 1 : 3);
    Candidates candidates;
    for (const Square square : Squares{moves}) {
      const Bitboard flipped = Cpu::flips(spot.node, square.index());
      candidates.add(square.index(), flipped, square.index() == known.moves[0] ? 1 : 0);
      if (hashes_children) space_.table->prefetch(spot.node.after(square.index(), flipped));
    }

    int best = no_score;
    int best_move = no_square;
    const auto try_next = [&] {
      const Candidate move = candidates.take_best();
      const int score = best == no_score ? after_move(spot, move, alpha, beta, aim)
                                         : younger_brother(spot, move, std::max(alpha, best), beta, aim);
      if (score > best) std::tie(best, best_move) = std::pair(score, move.square);
    };

    if (hashes_children && aim.depth >= least_depth_to_look_ahead)
      std::tie(best, best_move) = known_cut(spot.node, candidates, beta, effort);
    // The best move of an earlier search often spares the ranking of the rest.
    if (best < beta && known.moves[0] != no_square) try_next();
    if (best < beta && candidates.size() > 1) rank(spot, candidates, known, alpha, aim);
    const bool may_share =
        space_.crew != nullptr && aim.depth >= (is_solving ? least_shared_empties : least_shared_depth);
    while (best < beta && candidates.size() > 0) {
      if (may_share && best != no_score && candidates.size() > 1 && space_.crew->has_helpers()) {
        Split split{spot.node, effort, aim.probes, alpha, beta, candidates, best, best_move};
        space_.crew->share(split, *this, space_.meter);
        std::tie(best, best_move) = std::pair(split.best, split.best_move);
        break;
      }
      try_next();
    }

    space_.table->store(spot.node, {effort, alpha, beta, best, best_move, space_.meter.nodes - nodes_before});
    return best;
  }

  /// The score and square of a move that is already known to reach `beta`, if there is one.
  std::pair<int, int> known_cut(const Node& node, Candidates& candidates, int beta, Effort effort) const {
    for (const Candidate& move : candidates) {
      const Finding reply = space_.table->find(node.after(move.square, move.flipped));
      if (-reply.upper >= beta && reply.covers(effort.below())) return {-reply.upper, move.square};
    }
    return {no_score, no_square};
  }

  /// By the opponent's replies and by a search that is deeper where more is at stake.
  void rank(const Spot& spot, Candidates& candidates, const Finding& known, int alpha, Aim aim) {
    const bool is_solving = aim.depth == spot.empties;
    const int look = std::clamp((aim.depth - (is_solving ? 17 : 8)) / 3, 0, 6);
    // In `Evaluation::units_a_disc`, like all that makes a promise here.
    const int reply_cost = is_solving ? 24 : 8;
    constexpr int window = 12;
    for (Candidate& move : candidates) {
      const Spot next = spot.after(move.square, move.flipped);
      const Bitboard replies = Cpu::moves(next.node);
      const int value =
          look == 0 ? fine(next, replies)
                    : Evaluation::units_a_disc * search(next, std::max(-alpha - window, no_score),
                                                        std::min(window - alpha, -no_score), aim.to(look));
      move.promise = -value - (reply_cost * mobility(replies));
      if (is_solving) move.promise -= 2 * frontier(next.node);
      if (move.square == known.moves[1]) move.promise += 32;
      if (next.node.own == 0) move.promise = 1 << 20;
    }
  }

  /// `no_score` unless a shallow search makes the result of this test likely enough.
  int probable_cut(const Spot& spot, Bitboard moves, int alpha, Aim aim) {
    const Effort effort = aim.effort_at(spot);
    if (effort.confidence == Confidence::certain || aim.probes >= most_nested_probes) return no_score;
    const auto [margin, hint] = probcut_.at(spot.empties, effort);
    const int guessed = guess(spot, moves);
    const auto exceeds = [&](int bar) {
      const Aim probe{ProbCut::shallow_depth(aim.depth), aim.confidence,
                      static_cast<std::uint8_t>(aim.probes + 1)};
      return search(spot, bar, bar + 1, probe) > bar;
    };
    if (guessed > alpha + hint && alpha + margin < best_score - 1 && exceeds(alpha + margin))
      return alpha + 1;
    if (guessed <= alpha - hint && alpha - margin > -best_score && !exceeds(alpha - margin)) return alpha;
    return no_score;
  }

  Workspace& space_;
  const Stability& stability_ = Stability::get();
  const ProbCut& probcut_ = ProbCut::fitted();
  Endgame<Cpu> endgame_;
};

}  // namespace othello::search
