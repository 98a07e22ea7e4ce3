#include "engine/search/analysis.hpp"

#include <algorithm>

namespace othello::search {

Analysis::Analysis(const Position& position)
    : passes_(position.legal_moves().empty()), position_(passes_ ? position.after_pass() : position) {}

bool Analysis::score_moves(Searcher& searcher, const std::function<bool()>& should_stop) {
  if (moves_.empty()) {
    // The node limits are far above what real games need, and bound the cost of a position made up to be
    // slow.
    constexpr int first_depth = 12;
    const int empties = Node::of(position_).empties();
    const Verdict verdict = searcher.all(
        position_, empties <= puzzle_empties
                       ? Limits{{empties}, 400'000'000, std::nullopt, should_stop}
                       : Limits{{first_depth, Confidence::p73}, 10'000'000, std::nullopt, should_stop});
    if (should_stop && should_stop()) return false;
    effort_ = verdict.effort;
    moves_ = verdict.moves;
    scored_ = moves_.size();
  }
  for (; scored_ < moves_.size(); ++scored_) {
    const auto score = searcher.score_of(position_, moves_[scored_], effort_, should_stop);
    if (!score) return false;
    moves_[scored_].score = *score;
  }
  sort_by_score(moves_);
  // Pruning depends on the order of moves, and so gives mirror images different estimates.
  const Node node = Node::of(position_);
  for (MoveScore& move : moves_) {
    move.score = std::ranges::find_if(moves_, [&](const MoveScore& other) {
                   return node.after(other.square).is_image_of(node.after(move.square));
                 })->score;
  }
  sort_by_score(moves_);
  return true;
}

bool Analysis::deepen(Searcher& searcher, const std::function<bool()>& should_stop) {
  const int sign = passes_ ? -1 : 1;
  const Node node = Node::of(position_);
  if (node.moves().empty()) values_ = {.score = sign * node.final_score(), .is_exact = true};
  if (values_.is_exact) return true;

  if (!score_moves(searcher, should_stop)) return false;
  auto line = searcher.line_of(position_, moves_.front(), effort_, should_stop);
  if (!line) return false;
  values_ = {passes_ ? std::vector<MoveScore>() : moves_, sign * moves_.front().score, std::move(*line),
             effort_.depth, effort_ == Effort{node.empties()}};

  const std::vector<Effort> passes = passes_for(node.empties(), {node.empties()});
  if (!values_.is_exact) effort_ = *std::ranges::upper_bound(passes, effort_);
  scored_ = 0;
  return true;
}

}  // namespace othello::search
