#pragma once

#include "engine/search/abreast.hpp"

namespace othello::search {

/// The exact search of the last squares, where a node must cost next to nothing. It only tests whether a
/// node's score exceeds `alpha`: the result is a lower bound if it does, and an upper bound if not.
///
/// `odd` is always `odd_quadrants(node)`.
template <class Cpu>
class Endgame {
 public:
  /// No node with more empty squares may be tested.
  static constexpr int most_empties = 16;

  explicit Endgame(Workspace& workspace) : space_(workspace) {}

  int test(const Node& node, int alpha) {
    const int empties = node.empties();
    const Bitboard odd = odd_quadrants(node);
    switch (empties) {
      case 0: return node.final_score();
      case 1: return last(node.own, alpha, std::countr_zero(node.empty()));
      case 2: return few<2>(node, alpha, squares_of<2>(node, odd));
      case 3: return few<3>(node, alpha, squares_of<3>(node, odd));
      case 4: return four(node, alpha, odd);
      case 5: return five(node, Cpu::moves(node), alpha, odd);
      default: return sorted(node, Cpu::moves(node), alpha, odd, empties);
    }
  }

 private:
  using Boards = typename Cpu::Boards;

  /// The last disc is counted, not played.
  [[gnu::always_inline]] int last(Bitboard own, int alpha, int square) {
    ++space_.meter.nodes;
    const int if_taken = (2 * std::popcount(own)) - Square::count + 2;
    if (const int won = last_flips(own, square)) return if_taken + (2 * won);
    const int if_left = if_taken > 0 ? if_taken : if_taken - 2;
    if (if_left <= alpha) return if_left;
    const int lost = last_flips(~own ^ bit(square), square);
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
      const Bitboard flipped = flips_at(node, square);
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

  [[gnu::noinline]] int four(Node node, int alpha, Bitboard odd) {
    if (const int most = ceiling(stability_, node, alpha, 4); most <= alpha) return most;
    return few<4>(node, alpha, squares_of<4>(node, odd));
  }

  /// Ordering by parity and kind of square costs nothing. Here and below, `moves` are those of `node`.
  [[gnu::noinline]] int five(Node node, Bitboard moves, int alpha, Bitboard odd) {
    if (const int most = ceiling(stability_, node, alpha, 5); most <= alpha) return most;
    ++space_.meter.nodes;
    if (moves == 0) {
      const Bitboard replies = Cpu::moves(node.after_pass());
      return replies == 0 ? node.final_score() : -five(node.after_pass(), replies, -alpha - 1, odd);
    }
    int best = no_score;
    while (moves != 0 && best <= alpha) {
      Bitboard choice = moves;
      for (const Bitboard liked : {odd, corners, ~(x_squares | c_squares)})
        choice = (choice & liked) != 0 ? choice & liked : choice;
      const int square = std::countr_zero(choice);
      moves ^= bit(square);
      best = std::max(
          best, -four(node.after(square, flips_at(node, square)), -alpha - 1, odd ^ quadrant_of[square]));
    }
    return best;
  }

  /// A node's children, each in a lane.
  struct Children {  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing it would cost more than its
                     // use
    struct alignas(sizeof(Boards)) Column : std::array<Bitboard, most_empties> {};
    Column own;
    Column other;
    Column moves;
    /// The higher, the sooner it is tried; 0 if it has been, or the lane is unused. Its lowest bits name the
    /// lane.
    Column promise;
    int lanes = 0;

    /// Moves that leave the opponent few replies go first: they tend to be good, and are quick to prove.
    [[gnu::always_inline]] void add(const Node& node, Boards placed, Bitboard odd) {
      using Rules = Abreast<Cpu>;
      const Boards flipped = Rules::flips(Boards{} + node.own, Boards{} + node.other, placed);
      const Boards theirs = flipped ^ node.other;
      const Boards ours = flipped ^ placed ^ node.own;
      const Boards replies = Rules::moves(theirs, ours);
      // Whoever fills a hole of one square has the last word there.
      const Boards holes = ~Rules::next_to(node.empty() ^ placed);
      const Boards held = ours & corners;
      const Boards stable = (held | Rules::next_to(held)) & ours & ~x_squares;
      const Boards merit = (Cpu::count(stable) * 3) + Rules::where_any(placed & holes, Boards{} + 2) +
                           Rules::where_any(placed & odd, Boards{} + 1) +
                           Rules::where_any(placed & ~x_squares, Boards{} + 1);
      const Boards cost =
          ((Cpu::count(replies) + Cpu::count(replies & corners)) * 8) + (Cpu::count(replies & holes) * 4);
      put(own, theirs);
      put(other, ours);
      put(moves, replies);
      put(promise, Rules::where_any(placed, ((1024 + merit - cost) * most_empties) +
                                                (most_empties - 1 - lanes - Cpu::lane_numbers())));
      lanes += Cpu::width;
    }

    [[gnu::always_inline]] void put(Column& column, const Boards& boards) const {
      std::memcpy(&column[lanes], &boards, sizeof boards);
    }

    [[gnu::always_inline]] std::size_t take_best() {
      Bitboard most = 0;
      for (int first = 0; first < lanes; first += Cpu::width) {
#pragma GCC unroll 4
        for (int lane = 0; lane < Cpu::width; ++lane) most = std::max(most, promise[first + lane]);
      }
      const std::size_t lane = ~most % most_empties;
      promise[lane] = 0;
      return lane;
    }
  };

  int sorted(Node node, Bitboard moves, int alpha, Bitboard odd, int empties) {
    NearEnd& slot = space_.near_end[node.hash() >> (64 - Workspace::near_end_bits)];
    __builtin_prefetch(&slot);
    ++space_.meter.nodes;
    if (const int most = ceiling(stability_, node, alpha, empties); most <= alpha) return most;
    if (moves == 0) {
      const Bitboard replies = Cpu::moves(node.after_pass());
      return replies == 0 ? node.final_score()
                          : -sorted(node.after_pass(), replies, -alpha - 1, odd, empties);
    }
    Finding known = slot.node == node ? slot.finding : Finding{};
    if (known.lower > alpha) return known.lower;
    if (known.upper <= alpha) return known.upper;

    Children children;
    for (Bitboard rest = moves; rest != 0;) children.add(node, Cpu::take_squares(rest), odd);
    int best = no_score;
    for (int left = std::popcount(moves); left > 0 && best <= alpha; --left) {
      const std::size_t lane = children.take_best();
      const Node next{children.own[lane], children.other[lane]};
      const Bitboard replies = children.moves[lane];
      const Bitboard next_odd = odd ^ quadrant_of[std::countr_zero(node.empty() ^ next.empty())];
      best = std::max(best, empties == 6 ? -five(next, replies, -alpha - 1, next_odd)
                                         : -sorted(next, replies, -alpha - 1, next_odd, empties - 1));
    }
    (best > alpha ? known.lower : known.upper) = static_cast<std::int8_t>(best);
    slot = {node, known};
    return best;
  }

  Workspace& space_;
  const Stability& stability_ = Stability::get();
};

}  // namespace othello::search
