#pragma once

#include <optional>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/search/results.hpp"
#include "server/ports/time.hpp"

namespace othello::ports {

struct StoredReview {
  static constexpr int only_a_draft = 0;

  /// One for each move.
  std::vector<search::Judgement> judgements;
  WallTime opened_at;
  /// The `search::engine_version` that made it, or `only_a_draft`.
  int engine = search::engine_version;
};

/// A review belongs to a start and moves, so games that went alike share one, and an imported game has one
/// too.
class ReviewTable {
 public:
  virtual ~ReviewTable() = default;

  virtual std::optional<StoredReview> find(const Game& game) const = 0;
  /// If the game has one by as new an engine, only `opened_at` changes.
  virtual void save(const Game& game, const StoredReview& review) = 0;
  /// Deletes up to `limit` that were last opened before then, and returns how many.
  virtual int delete_unopened(WallTime before, int limit) = 0;
};

}  // namespace othello::ports
