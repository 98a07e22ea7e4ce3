#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <thread>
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
  /// Asked every few thousand nodes, on the thread that began the search.
  std::function<bool()> should_stop;
};

/// The outcome of the last pass. However soon a search is stopped, there is one.
struct Verdict {
  /// Best first; empty if the side to move has no move.
  std::vector<MoveScore> moves;
  int score = 0;
  Effort effort;
  /// The scores are those of perfect play.
  bool is_exact = false;
  std::uint64_t nodes = 0;
};

/// The passes of a search that ends with `last`. Each orders the moves and guesses the score for the next, so
/// the last is quicker than it would be alone.
std::vector<Effort> passes_for(int empties, Effort last);

/// Best first. Equal moves keep their order.
void sort_by_score(std::vector<MoveScore>& moves);

/// Searches by iterative deepening, and remembers what it found for the next search. For one caller at a
/// time. On one thread, a search that no time limits is repeatable: after `forget`, it visits the same nodes
/// on any machine. On more, an exact score stays the same, but which of equal moves is named, and an
/// estimate, may vary.
class Searcher {
 public:
  struct Options {
    /// The hash table takes 24 bytes times 2 to this power.
    int table_bits = 18;
    /// Null for the trained one. It must outlive the searcher.
    const Evaluation* evaluation = nullptr;
    Instructions instructions = fastest_instructions();
    /// With the caller's.
    int threads = 1;
    /// One that other searchers use too, in place of `table_bits`.
    std::shared_ptr<Table> table;
  };

  Searcher() : Searcher(Options{}) {}
  explicit Searcher(const Options& options);
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  ~Searcher();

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

  /// One pass for one move, whose score is a guess. Nothing if it was stopped.
  std::optional<int> score_of(const Position& position, MoveScore move, Effort effort,
                              const std::function<bool()>& should_stop);
  /// The play that gave `move` its score in such a pass, from that move on and without the passes. Nothing if
  /// it was stopped.
  std::optional<std::vector<Square>> line_of(const Position& position, MoveScore move, Effort effort,
                                             const std::function<bool()>& should_stop);

  /// Only for a table of its own.
  void forget();

  /// Shares the following searches with whoever helps `crew`, in place of its own threads; null ends that.
  void lead(Crew* crew) { space_.crew = crew != nullptr ? crew : own_crew_.get(); }
  /// Lends the calling thread to another searcher's crew, until that is dismissed or `should_leave`.
  void help(Crew& crew, const std::function<bool()>& should_leave);

 private:
  Verdict deepen(const Position& position, const Limits& limits, std::optional<Square> also, int wanted);
  void find_best(const Node& node, Effort effort, std::vector<MoveScore>& moves);
  void score_all(const Node& node, Effort effort, std::vector<MoveScore>& moves);
  MoveScore move_that_keeps(const Node& node, int score, Effort effort);
  int score_near(const Node& node, int guess, Effort effort);
  /// Returns whether `search` ran to its end.
  bool run(const std::function<bool()>& should_stop, const std::function<void()>& search);
  /// Of the search that is running or ran last, on all threads.
  std::uint64_t nodes() const;

  std::shared_ptr<Table> table_;
  std::unique_ptr<Crew> own_crew_;
  Workspace space_;
  std::unique_ptr<Tree> tree_;
  std::uint64_t helpers_nodes_before_ = 0;
  std::vector<std::jthread> helpers_;
};

}  // namespace othello::search
