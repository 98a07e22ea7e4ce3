#include "engine/search/tree.hpp"

#include "engine/search/midgame.hpp"

namespace othello::search {
namespace {

struct Portable {
  static Bitboard moves(const Node& node) { return node.moves().bits; }
  static Bitboard flips(const Node& node, int square) {
    return bitboard::flips(node.own, node.other, Square(square));
  }
  static void moves_of_four(const Bitboard* owns, const Bitboard* others, Bitboard* moves) {
    for (int lane = 0; lane < 4; ++lane) moves[lane] = bitboard::legal_moves(owns[lane], others[lane]);
  }
  static int last_flips(Bitboard own, int square) {
    return std::popcount(flips({own, ~own ^ bit(square)}, square));
  }
};

}  // namespace

void Meter::ask() {
  constexpr std::uint64_t interval = 2048;
  next_question = nodes + interval;
  if (should_stop && should_stop()) throw Stopped{};
}

Instructions fastest_instructions() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")) return Instructions::avx2;
#endif
  return Instructions::portable;
}

std::unique_ptr<Tree> Tree::make(Workspace& workspace, Instructions instructions) {
  auto tree = instructions == Instructions::avx2 ? make_avx2_tree(workspace) : nullptr;
  return tree ? std::move(tree) : std::make_unique<Midgame<Portable>>(workspace);
}

std::uint64_t perft(const Position& position, int depth, Instructions instructions) {
  Workspace unused{.table = Table(4)};
  return depth <= 0 ? 1 : Tree::make(unused, instructions)->count_leaves(Node::of(position), depth);
}

}  // namespace othello::search
