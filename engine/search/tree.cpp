#include "engine/search/tree.hpp"

#include "engine/search/midgame.hpp"

namespace othello::search {
namespace {

/// What the search asks of a `Cpu`, for any processor. Two lanes fill a register of ARM's NEON.
struct Portable {
  static constexpr int width = 2;
  using Boards = Bitboard __attribute__((vector_size(width * sizeof(Bitboard))));

  static Boards lane_numbers() { return Boards{0, 1}; }
  /// Of each lane's squares.
  static Boards count(Boards boards) {
    return Boards{static_cast<Bitboard>(std::popcount(boards[0])),
                  static_cast<Bitboard>(std::popcount(boards[1]))};
  }
  /// Moves the lowest squares of `rest` into a lane each, as far as they last.
  static Boards take_squares(Bitboard& rest) {
    const Boards from{rest, rest & (rest - 1)};
    rest = from[1] & (from[1] - 1);
    return from & -from;
  }

  static Bitboard moves(const Node& node) { return node.moves().bits; }
  static Bitboard flips(const Node& node, int square) { return flips_at(node, square); }
  static int evaluate(const Evaluation& evaluation, const Inputs& inputs) { return evaluation.fine(inputs); }
};

}  // namespace

Instructions fastest_instructions() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) {
    const bool has_avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                            __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vpopcntdq") &&
                            __builtin_cpu_supports("avx512vbmi2");
    return has_avx512 ? Instructions::avx512 : Instructions::avx2;
  }
#endif
  return Instructions::portable;
}

std::unique_ptr<Tree> Tree::make(Workspace& workspace, Instructions instructions) {
  std::unique_ptr<Tree> tree;
  if (instructions == Instructions::avx2) tree = make_avx2_tree(workspace);
  if (instructions == Instructions::avx512) tree = make_avx512_tree(workspace);
  return tree ? std::move(tree) : std::make_unique<Midgame<Portable>>(workspace);
}

std::uint64_t perft(const Position& position, int depth, Instructions instructions) {
  Workspace unused;
  return depth <= 0 ? 1 : Tree::make(unused, instructions)->count_leaves(Node::of(position), depth);
}

}  // namespace othello::search
