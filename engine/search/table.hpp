#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "engine/search/effort.hpp"
#include "engine/search/large_pages.hpp"
#include "engine/search/node.hpp"

namespace othello::search {

inline constexpr std::uint8_t no_square = Square::count;

/// What a search found out about a node.
struct Finding {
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

/// The hash table. Where it is full, it keeps what is recent and was costly. Any number of threads and
/// searches may use it at once, without locks.
class Table {
 public:
  /// Room for 2^`bits` findings of 24 bytes.
  explicit Table(int bits) : buckets_(std::size_t{1} << (bits - 2)), shift_(64 - (bits - 2)) {}

  [[gnu::always_inline]] void prefetch(const Node& node) const {
    const Bucket& bucket = buckets_[node.hash() >> shift_];
    __builtin_prefetch(&bucket.front());
    __builtin_prefetch(&bucket.back());
  }

  /// One that says nothing, if there is none.
  [[gnu::always_inline]] Finding find(const Node& node) const {
    for (const Entry& entry : buckets_[node.hash() >> shift_]) {
      const std::uint64_t finding = entry.finding.load(std::memory_order_relaxed);
      if (entry.holds(node, finding)) return std::bit_cast<Finding>(finding);
    }
    return {};
  }

  struct Result {
    Effort effort;
    int alpha = 0;
    int beta = 0;
    int score = 0;
    int move = 0;
    std::uint64_t nodes = 0;
  };
  /// Unless a more thorough one is known.
  void store(const Node& node, const Result& result);
  /// Tells of a search that has ended. Once searches have filled the table, what they left gives way to what
  /// comes.
  void grow_older(std::uint64_t nodes);
  /// Only while nobody uses it.
  void clear();

 private:
  /// It holds the whole node, so it is never taken for another's. The node is stored XOR the finding, so an
  /// entry that two threads wrote at once matches no node.
  struct Entry {
    std::atomic<std::uint64_t> own;
    std::atomic<std::uint64_t> other;
    std::atomic<std::uint64_t> finding;

    [[gnu::always_inline]] bool holds(const Node& node, std::uint64_t found) const {
      return (own.load(std::memory_order_relaxed) ^ found) == node.own &&
             (other.load(std::memory_order_relaxed) ^ found) == node.other;
    }
    void set(const Node& node, std::uint64_t found);
  };
  struct alignas(32) Bucket : std::array<Entry, 4> {};

  LargeVector<Bucket> buckets_;
  int shift_;
  std::atomic<std::uint8_t> age_ = 0;
  std::atomic<std::uint64_t> nodes_at_this_age_ = 0;
};

}  // namespace othello::search
