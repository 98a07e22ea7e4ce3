#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "engine/search/candidates.hpp"
#include "engine/search/effort.hpp"
#include "engine/search/evaluation.hpp"
#include "engine/search/meter.hpp"
#include "engine/search/stability.hpp"
#include "engine/search/table.hpp"

namespace othello::search {

/// The instructions that a search is compiled for. All give the same results and node counts.
enum class Instructions : std::uint8_t { portable, avx2, avx512 };

/// The best that this processor has. It has all before that too.
Instructions fastest_instructions();

class Crew;

/// An exact result near the end of the game.
struct NearEnd {
  Node node;
  Finding finding;
};

/// What one thread works with.
struct Workspace {
  const Evaluation* evaluation = nullptr;
  Table* table = nullptr;
  /// Null if it searches alone.
  Crew* crew = nullptr;
  /// Nodes near the end are many and cheap, so their table is the thread's own, and fits a processor's cache.
  std::vector<NearEnd> near_end = std::vector<NearEnd>(std::size_t{1} << near_end_bits);
  Meter meter;

  static constexpr int near_end_bits = 14;
};

/// The search below the root.
class Tree {
 public:
  /// `workspace` must outlive it.
  static std::unique_ptr<Tree> make(Workspace& workspace, Instructions instructions);

  virtual ~Tree() = default;
  /// The node's score if that lies between `alpha` and `beta`, and otherwise a bound on it. Throws `Stopped`.
  virtual int value(const Node& node, int alpha, int beta, Effort effort) = 0;
  /// As `value`, for a move of a shared node, between `floor` and its `beta`.
  virtual int score_of(const Split& split, const Candidate& move, int floor) = 0;
  /// See `perft`.
  virtual std::uint64_t count_leaves(const Node& node, int depth) const = 0;
};

/// Null where they were not compiled.
std::unique_ptr<Tree> make_avx2_tree(Workspace& workspace);
std::unique_ptr<Tree> make_avx512_tree(Workspace& workspace);

/// Counts the lines of play that are `depth` plies long. A forced pass uses a ply, and a game that ends
/// sooner counts once.
std::uint64_t perft(const Position& position, int depth, Instructions instructions = fastest_instructions());

}  // namespace othello::search
