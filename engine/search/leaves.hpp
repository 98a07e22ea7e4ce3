#pragma once

#include "engine/search/abreast.hpp"

namespace othello::search {

/// Nodes whose moves are found abreast, which takes half as long as one by one.
template <class Cpu, int Room>
class NodeBatch {  // NOLINT(cppcoreguidelines-pro-type-member-init): clearing it would cost more than its use
 public:
  [[gnu::always_inline]] void add_children(const Node& parent, Bitboard moves) {
    for (const Square square : Squares{moves}) {
      const Node child = parent.after(square.index(), Cpu::flips(parent, square.index()));
      own_[size_] = child.own;
      other_[size_++] = child.other;
    }
  }

  [[gnu::always_inline]] void find_moves() {
    for (int spare = size_; spare < size_ + Cpu::width - 1; ++spare) own_[spare] = other_[spare] = 0;
    for (int index = 0; index < size_; index += Cpu::width) {
      typename Cpu::Boards own;
      typename Cpu::Boards other;
      std::memcpy(&own, &own_[index], sizeof own);
      std::memcpy(&other, &other_[index], sizeof other);
      const auto found = Abreast<Cpu>::moves(own, other);
      std::memcpy(&moves_[index], &found, sizeof found);
    }
  }

  int size() const { return size_; }
  Node node(int index) const { return {own_[index], other_[index]}; }
  Bitboard moves(int index) const { return moves_[index]; }

 private:
  std::array<Bitboard, Room + Cpu::width> own_;
  std::array<Bitboard, Room + Cpu::width> other_;
  std::array<Bitboard, Room + Cpu::width> moves_;
  int size_ = 0;
};

/// See `perft`.
template <class Cpu>
std::uint64_t leaves(Node node, int depth) {
  const Squares moves{Cpu::moves(node)};
  if (depth == 1) return std::max(moves.size(), 1);
  if (moves.empty())
    return Cpu::moves(node.after_pass()) == 0 ? 1 : leaves<Cpu>(node.after_pass(), depth - 1);
  std::uint64_t count = 0;
  if (depth != 3) {
    for (const Square square : moves)
      count += leaves<Cpu>(node.after(square.index(), Cpu::flips(node, square.index())), depth - 1);
    return count;
  }
  NodeBatch<Cpu, Square::count> children;
  children.add_children(node, moves.bits);
  children.find_moves();
  NodeBatch<Cpu, Square::count * Square::count> grandchildren;
  for (int index = 0; index < children.size(); ++index) {
    if (children.moves(index) == 0) count += leaves<Cpu>(children.node(index), 2);
    grandchildren.add_children(children.node(index), children.moves(index));
  }
  grandchildren.find_moves();
  for (int index = 0; index < grandchildren.size(); ++index)
    count += std::max(std::popcount(grandchildren.moves(index)), 1);
  return count;
}

}  // namespace othello::search
