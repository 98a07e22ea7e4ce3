#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/search/effort.hpp"
#include "engine/search/node.hpp"

namespace othello::search {

inline constexpr std::uint8_t no_square = Square::count;

/// What a search found out about a node. It holds the whole node, so it is never taken for another's.
struct Finding {
  Node node;
  std::int8_t lower = -best_score;
  std::int8_t upper = best_score;
  /// The best move, and the one that was best before it.
  std::array<std::uint8_t, 2> moves{no_square, no_square};
  std::uint8_t depth = 0;
  Confidence confidence = Confidence::p73;
  /// The logarithm of the nodes that it took.
  std::uint8_t cost = 0;
  std::uint8_t age = 0;

  Effort effort() const { return {depth, confidence}; }
  bool covers(Effort wanted) const { return depth >= wanted.depth && confidence >= wanted.confidence; }

  /// Adds the result of a search between `alpha` and `beta`.
  void narrow(int alpha, int beta, int score, int move) {
    // Selective searches can contradict each other, and then the newer one counts.
    if (score > upper) upper = best_score;
    if (score < lower) lower = -best_score;
    if (score < beta) upper = static_cast<std::int8_t>(score);
    if (score > alpha) lower = static_cast<std::int8_t>(score);
    if (score > alpha && move != moves[0]) moves = {static_cast<std::uint8_t>(move), moves[0]};
  }
};

/// The hash table. Where it is full, it keeps what is recent and was costly.
class Table {
 public:
  /// Room for 2^`bits` findings of 24 bytes.
  explicit Table(int bits);

  void prefetch(const Node& node) const {
    const Bucket& bucket = buckets_[node.hash() >> shift_];
    __builtin_prefetch(&bucket.front());
    __builtin_prefetch(&bucket.back());
  }

  const Finding* find(const Node& node) const {
    for (const Finding& finding : buckets_[node.hash() >> shift_]) {
      if (finding.node == node) return &finding;
    }
    return nullptr;
  }

  /// The finding to narrow with a search of that effort; null if a more thorough one is known.
  Finding* place(const Node& node, Effort effort, std::uint64_t nodes);
  /// What is known stays, but gives way to what comes.
  void begin_search() { ++age_; }
  void clear();

 private:
  struct alignas(32) Bucket : std::array<Finding, 4> {};

  std::vector<Bucket> buckets_;
  int shift_;
  std::uint8_t age_ = 0;
};

}  // namespace othello::search
