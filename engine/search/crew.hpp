#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <vector>

#include "engine/search/candidates.hpp"
#include "engine/search/effort.hpp"
#include "engine/search/meter.hpp"
#include "engine/search/node.hpp"

namespace othello::search {

class Tree;

/// A node whose remaining moves any thread of a crew may take. It lives on the stack of the thread that
/// reached it, its owner. What is not constant is guarded by the crew's mutex.
struct Split {
  const Node node;
  const Effort effort;
  /// How many of ProbCut's shallow searches it lies within.
  const int probes;
  const int alpha;
  const int beta;
  Candidates& moves;
  int best;
  int best_move;

  /// The shared node that the owner was working for. Set before any other thread sees it.
  const Split* parent = nullptr;
  /// Moves that are being searched.
  int busy = 0;
  /// A move has reached `beta`, or the owner must stop.
  std::atomic<bool> is_over = false;

  bool is_needless() const;
  bool lies_below(const Split& other) const;
};

/// The threads of one search, by Young Brothers Wait: once a node's first move has failed to decide it, the
/// others are on offer. A thread without work takes one from the deepest search on offer, and so comes back
/// seldom; an owner that waits for its helpers helps them meanwhile. Helpers may come and go at any time.
class Crew {
 public:
  bool has_helpers() const { return helpers_.load(std::memory_order_relaxed) > 0; }
  /// Searches the moves of `split`, with whoever helps. Throws `Stopped`.
  void share(Split& split, Tree& tree, Meter& meter);

  /// Works for the crew until it is dismissed or `meter` says to stop. An unfinished move goes back on offer.
  void help(Tree& tree, Meter& meter);
  /// For good.
  void dismiss();
  /// Of the moves that helpers have finished or given back.
  std::uint64_t helpers_nodes() const { return helpers_nodes_.load(std::memory_order_relaxed); }

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// With `above`, only among the nodes below that one.
  Split* best_offer(const Split* above) const;
  void search_a_move(Split& split, Tree& tree, Meter& meter, Lock& lock);
  void wait(Meter& meter, Lock& lock);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Split*> open_;
  bool is_dismissed_ = false;
  /// Away from the mutex, since every node reads it.
  alignas(64) std::atomic<int> helpers_ = 0;
  alignas(64) std::atomic<std::uint64_t> helpers_nodes_ = 0;
};

}  // namespace othello::search
