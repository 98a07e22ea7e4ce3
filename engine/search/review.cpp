#include "engine/search/review.hpp"

#include <algorithm>

namespace othello::search {
namespace {

/// The node limits are far above what real games need, and bound the cost of a position made up to be slow.
Limits limits_for(const Position& position, int depth, const std::function<bool()>& should_stop) {
  const int empties = Node::of(position).empties();
  if (empties <= reviewed_exactly) return {{empties}, 400'000'000, std::nullopt, should_stop};
  return {{depth, Confidence::p73}, 10'000'000, std::nullopt, should_stop};
}

bool is_turning_point(const Judgement& judgement) {
  const int before = judgement.score;
  const int after = before - judgement.lost;
  if (judgement.is_exact) return outcome(after) < outcome(before);
  // An estimate is a few discs off, so a small lead is no lead.
  constexpr int clear_lead = 4;
  return judgement.lost >= clear_lead && outcome(after / clear_lead) < outcome(before / clear_lead);
}

}  // namespace

std::optional<Judgement> judge(Searcher& searcher, const Game& game, int ply,
                               const std::function<bool()>& should_stop, std::optional<Millis> time) {
  constexpr int depth = 16;
  const Position position = game.at_ply(ply).position();
  const Square played = game.moves()[ply];
  Limits limits = limits_for(position, depth, should_stop);
  limits.time = time;
  const Verdict verdict = searcher.compare(position, played, limits);
  if (should_stop && should_stop()) return std::nullopt;
  const int lost = verdict.score - verdict.moves.back().score;
  return Judgement{lost == 0 ? played : verdict.moves.front().square, verdict.score, lost, verdict.is_exact};
}

std::vector<Turn> turns_of(const Game& game, std::span<const Judgement> last) {
  std::vector<Turn> turns;
  int ply = game.ply() - static_cast<int>(last.size());
  for (const Judgement& judgement : last) {
    turns.push_back({judgement, ply + 1, game.mover(ply), game.moves()[ply], is_turning_point(judgement)});
    ++ply;
  }
  return turns;
}

std::vector<Turn> review(Searcher& searcher, const Game& game, const std::function<void(int)>& report) {
  std::vector<Judgement> judgements(game.ply());
  for (int ply = game.ply() - 1; ply >= 0; --ply) {
    judgements[ply] = judge(searcher, game, ply).value_or(Judgement{});
    report(game.ply() - ply);
  }
  return turns_of(game, judgements);
}

std::optional<Verdict> evaluate(Searcher& searcher, const Position& position,
                                const std::function<bool()>& should_stop) {
  constexpr int depth = 14;
  Verdict verdict = searcher.all(position, limits_for(position, depth, should_stop));
  if (should_stop && should_stop()) return std::nullopt;
  return verdict;
}

}  // namespace othello::search
