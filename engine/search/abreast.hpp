#pragma once

#include "engine/search/heuristics.hpp"

namespace othello::search {

/// The rules for `Cpu::width` boards at once, one in each lane of a vector. It takes no branch, so nothing is
/// lost to mispredicting how many moves a node has.
template <class Cpu>
struct Abreast {
  using Boards = typename Cpu::Boards;

  /// As `bitboard::legal_moves`.
  [[gnu::always_inline]] static Boards moves(Boards own, Boards other) {
    const Boards inner = other & inner_columns;
    return (run_ends<1>(own, inner) | run_ends<7>(own, inner) | run_ends<8>(own, other) |
            run_ends<9>(own, inner)) &
           ~(own | other);
  }

  /// As `bitboard::flips`, for one disc or none in each lane of `placed`.
  [[gnu::always_inline]] static Boards flips(Boards own, Boards other, Boards placed) {
    const Boards inner = other & inner_columns;
    return closed_runs<1>(own, inner, placed) | closed_runs<7>(own, inner, placed) |
           closed_runs<8>(own, other, placed) | closed_runs<9>(own, inner, placed);
  }

  /// The squares next to any of `squares`.
  [[gnu::always_inline]] static Boards next_to(Boards squares) {
    const Boards beside = (squares << 1 & 0xfefefefefefefefe) | (squares >> 1 & 0x7f7f7f7f7f7f7f7f);
    return beside | (beside | squares) << 8 | (beside | squares) >> 8;
  }

  /// `then` in the lanes where `test` has a square, and 0 in the others.
  [[gnu::always_inline]] static Boards where_any(Boards test, Boards then) {
    return test == 0 ? Boards{} : then;
  }

 private:
  static constexpr Bitboard inner_columns = 0x7e7e7e7e7e7e7e7e;

  struct Runs {
    Boards rising;
    Boards falling;
  };

  template <int Step>
  [[gnu::always_inline]] static Runs runs(Boards from, Boards open) {
    const Boards pairs_up = open & open << Step;
    const Boards pairs_down = pairs_up >> Step;
    Runs made{open & from << Step, open & from >> Step};
    made.rising |= open & made.rising << Step;
    made.falling |= open & made.falling >> Step;
    for (int twice = 0; twice < 2; ++twice) {
      made.rising |= pairs_up & made.rising << (2 * Step);
      made.falling |= pairs_down & made.falling >> (2 * Step);
    }
    return made;
  }

  template <int Step>
  [[gnu::always_inline]] static Boards run_ends(Boards own, Boards open) {
    const Runs found = runs<Step>(own, open);
    return found.rising << Step | found.falling >> Step;
  }

  template <int Step>
  [[gnu::always_inline]] static Boards closed_runs(Boards own, Boards open, Boards placed) {
    const Runs found = runs<Step>(placed, open);
    return where_any(found.rising & own >> Step, found.rising) |
           where_any(found.falling & own << Step, found.falling);
  }
};

}  // namespace othello::search
