#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/search/results.hpp"
#include "engine/search/tree.hpp"

namespace othello::search {

using Millis = std::chrono::milliseconds;

/// The search ends at the first of these. Without any, it solves the position.
struct Limits {
  /// Short of the end of the game, the search prunes whatever this confidence says.
  Effort effort{Square::count, Confidence::certain};
  std::optional<std::uint64_t> nodes;
  std::optional<Millis> time;
  /// Asked every few thousand nodes, on the searching thread.
  std::function<bool()> should_stop;
};

/// The outcome of the last pass that was completed. However soon a search is stopped, there is one.
struct Verdict {
  /// Best first; empty if the side to move has no move.
  std::vector<MoveScore> moves;
  int score = 0;
  Effort effort;
  /// The scores are those of perfect play.
  bool is_exact = false;
  std::uint64_t nodes = 0;
};

/// Searches by iterative deepening, and remembers what it found for the next search. For one thread at a
/// time. A search that no time limits is repeatable: after `forget`, it visits the same nodes on any machine.
class Searcher {
 public:
  struct Options {
    /// The hash table takes 24 bytes times 2 to this power.
    int table_bits = 18;
    /// Null for the trained one. It must outlive the searcher.
    const Evaluation* evaluation = nullptr;
    Instructions instructions = fastest_instructions();
  };

  Searcher() : Searcher(Options{}) {}
  explicit Searcher(const Options& options);

  /// With the best move only.
  Verdict best(const Position& position, const Limits& limits) { return deepen(position, limits, {}, 1); }
  /// With a score for every legal move.
  Verdict all(const Position& position, const Limits& limits) {
    return deepen(position, limits, {}, Square::count);
  }
  /// With the best move, and then `played` if that is another and worse.
  Verdict compare(const Position& position, Square played, const Limits& limits) {
    return deepen(position, limits, played, 1);
  }
  void forget();

 private:
  Verdict deepen(const Position& position, const Limits& limits, std::optional<Square> also, int wanted);
  void find_best(const Node& node, Effort effort, std::vector<MoveScore>& moves);
  int score_near(const Node& node, int guess, Effort effort);

  std::unique_ptr<Workspace> space_;
  std::unique_ptr<Tree> tree_;
};

}  // namespace othello::search
