#pragma once

#include <functional>
#include <vector>

#include "engine/search/searcher.hpp"

namespace othello::search {

/// Every move's value in one position, a pass at a time until they are exact. It keeps its place, so it can
/// be stopped, and go on later with any searcher.
class Analysis {
 public:
  explicit Analysis(const Position& position);

  /// Makes the next pass, and returns false if it was stopped first. The first takes a fraction of a second,
  /// and is exact from `puzzle_empties` on; each later one takes a few times as long as the last.
  bool deepen(Searcher& searcher, const std::function<bool()>& should_stop = {});
  /// Of the last pass that was completed. Once these are exact, there is no other.
  const Values& values() const { return values_; }

 private:
  bool score_moves(Searcher& searcher, const std::function<bool()>& should_stop);

  /// The side to move has to pass, and `position_` is the one after that.
  bool passes_;
  Position position_;
  /// Of the pass that is under way, and how many of the moves it has scored.
  Effort effort_;
  std::vector<MoveScore> moves_;
  std::size_t scored_ = 0;
  Values values_;
};

}  // namespace othello::search
