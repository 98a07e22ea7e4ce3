#pragma once

#include "engine/search/heuristics.hpp"

namespace othello::search {

/// The exact search of the last squares, where a node must cost next to nothing. It only tests whether a
/// node's score exceeds `alpha`: the result is a lower bound if it does, and an upper bound if not.
///
/// `odd` is always `odd_quadrants(node)`.
template <class Cpu>
class Endgame {
 public:
  explicit Endgame(Workspace& workspace) : space_(workspace) {}

  int test(const Node& node, int alpha) {
    const int empties = node.empties();
    const Bitboard odd = odd_quadrants(node);
    switch (empties) {
      case 0: return node.final_score();
      case 1: return last(node.own, alpha, std::countr_zero(node.empty()));
      case 2: return few<2>(node, alpha, squares_of<2>(node, odd));
      case 3: return few<3>(node, alpha, squares_of<3>(node, odd));
      case 4: return unsorted<4>(node, alpha, odd);
      case 5: return unsorted<5>(node, alpha, odd);
      case 6: return unsorted<6>(node, alpha, odd);
      default: return sorted(node, alpha, odd, empties);
    }
  }

 private:
  static constexpr int most_unsorted = 6;

  /// The last disc is counted, not played.
  [[gnu::always_inline]] int last(Bitboard own, int alpha, int square) {
    ++space_.meter.nodes;
    const int if_taken = (2 * std::popcount(own)) - Square::count + 2;
    if (const int won = Cpu::last_flips(own, square)) return if_taken + (2 * won);
    const int if_left = if_taken > 0 ? if_taken : if_taken - 2;
    if (if_left <= alpha) return if_left;
    const int lost = Cpu::last_flips(~own ^ bit(square), square);
    return lost > 0 ? if_taken - 2 - (2 * lost) : if_left;
  }

  /// The empty squares, those of odd quadrants first.
  template <int Count>
  [[gnu::always_inline]] static std::array<int, Count> squares_of(const Node& node, Bitboard odd) {
    std::array<int, Count> squares{};
    Bitboard rest = node.empty();
    for (int& square : squares) {
      square = std::countr_zero((rest & odd) != 0 ? rest & odd : rest);
      rest ^= bit(square);
    }
    return squares;
  }

  template <int Count>
  [[gnu::always_inline]] static std::array<int, Count - 1> without(const std::array<int, Count>& squares,
                                                                   int taken) {
    std::array<int, Count - 1> rest{};
    for (int index = 0; index < Count - 1; ++index) rest[index] = squares[index < taken ? index : index + 1];
    if constexpr (Count == 4) {
      // A square alone in its quadrant goes first.
      const Bitboard first = quadrant_of[rest[0]];
      if ((first & bit(rest[1])) != 0) {
        std::swap(rest[0], rest[2]);
      } else if ((first & bit(rest[2])) != 0) {
        std::swap(rest[0], rest[1]);
      }
    }
    return rest;
  }

  /// Tries each square without a list of moves; `no_score` if none can be played.
  template <int Count>
  [[gnu::always_inline]] int try_each(const Node& node, int alpha, const std::array<int, Count>& squares) {
    int best = no_score;
#pragma GCC unroll 4
    for (int index = 0; index < Count; ++index) {
      const int square = squares[index];
      if ((neighbours_of[square] & node.other) == 0) continue;
      const Bitboard flipped = Cpu::flips(node, square);
      if (flipped == 0) continue;
      if constexpr (Count == 2) {
        best = std::max(best, -last(node.other ^ flipped, -alpha - 1, squares[1 - index]));
      } else {
        best = std::max(
            best, -few<Count - 1>(node.after(square, flipped), -alpha - 1, without<Count>(squares, index)));
      }
      if (best > alpha) break;
    }
    return best;
  }

  template <int Count>
  [[gnu::always_inline]] int few(const Node& node, int alpha, const std::array<int, Count>& squares) {
    ++space_.meter.nodes;
    const int best = try_each<Count>(node, alpha, squares);
    return best != no_score ? best : few_after_pass<Count>(node, alpha, squares);
  }

  template <int Count>
  [[gnu::noinline]] int few_after_pass(Node node, int alpha, std::array<int, Count> squares) {
    const int reply = try_each<Count>(node.after_pass(), -alpha - 1, squares);
    return reply != no_score ? -reply : node.final_score();
  }

  /// Ordering by parity and kind of square costs nothing.
  template <int Empties>
  [[gnu::noinline]] int unsorted(Node node, int alpha, Bitboard odd) {
    if (const int most = ceiling(stability_, node, alpha, Empties); most <= alpha) return most;
    if constexpr (Empties == 4) {
      return few<4>(node, alpha, squares_of<4>(node, odd));
    } else {
      ++space_.meter.nodes;
      Bitboard moves = Cpu::moves(node);
      if (moves == 0) {
        return Cpu::moves(node.after_pass()) == 0 ? node.final_score()
                                                  : -unsorted<Empties>(node.after_pass(), -alpha - 1, odd);
      }
      int best = no_score;
      while (moves != 0 && best <= alpha) {
        Bitboard choice = moves;
        for (const Bitboard liked : {odd, corners, ~(x_squares | c_squares)})
          choice = (choice & liked) != 0 ? choice & liked : choice;
        const int square = std::countr_zero(choice);
        moves ^= bit(square);
        const Node next = node.after(square, Cpu::flips(node, square));
        best = std::max(best, -unsorted<Empties - 1>(next, -alpha - 1, odd ^ quadrant_of[square]));
      }
      return best;
    }
  }

  /// Moves that leave the opponent few replies go first: they tend to be good, and are quick to prove.
  [[gnu::always_inline]] int promise_of(const Node& next, int square, Bitboard odd) {
    const int stable = std::popcount(stability_.on_edges(next.other, next.own));
    const int parity = (odd & bit(square)) != 0 ? 1 : 0;
    return (20 * parity) + (16 * stable) + worth_of[square] - (8 * frontier(next)) -
           (128 * mobility(Cpu::moves(next)));
  }

  int sorted(Node node, int alpha, Bitboard odd, int empties) {
    Finding& slot = space_.near_end[node.hash() >> (64 - Workspace::near_end_bits)];
    __builtin_prefetch(&slot);
    ++space_.meter.nodes;
    if (const int most = ceiling(stability_, node, alpha, empties); most <= alpha) return most;
    const Bitboard moves = Cpu::moves(node);
    if (moves == 0) {
      return Cpu::moves(node.after_pass()) == 0 ? node.final_score()
                                                : -sorted(node.after_pass(), -alpha - 1, odd, empties);
    }
    Finding known = slot.node == node ? slot : Finding{.node = node};
    if (known.lower > alpha) return known.lower;
    if (known.upper <= alpha) return known.upper;

    Candidates candidates;
    const bool has_choice = (moves & (moves - 1)) != 0;
    for (const Square move : Squares{moves}) {
      const int square = move.index();
      const Bitboard flipped = Cpu::flips(node, square);
      const int promise = has_choice ? promise_of(node.after(square, flipped), square, odd) : 0;
      candidates.add(square, flipped, square == known.moves[0] ? 1 << 20 : promise);
    }

    int best = no_score;
    int square = no_square;
    while (candidates.size() > 0 && best <= alpha) {
      const Candidate move = candidates.take_best();
      square = move.square;
      const Node next = node.after(square, move.flipped);
      const Bitboard next_odd = odd ^ quadrant_of[square];
      best =
          std::max(best, empties - 1 == most_unsorted ? -unsorted<most_unsorted>(next, -alpha - 1, next_odd)
                                                      : -sorted(next, -alpha - 1, next_odd, empties - 1));
    }
    known.narrow(alpha, alpha + 1, best, square);
    slot = known;
    return best;
  }

  Workspace& space_;
  const Stability& stability_ = Stability::get();
};

}  // namespace othello::search
