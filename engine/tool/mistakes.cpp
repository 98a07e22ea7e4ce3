#include "engine/tool/mistakes.hpp"

#include <algorithm>
#include <functional>

#include "engine/search/review.hpp"

namespace othello::tool {
namespace {

/// An estimate is a few discs off, so a smaller loss may be none.
constexpr int clear_loss = 4;
constexpr std::size_t most_listed = 5;

/// Far less than a review, which would take minutes for fifty games.
search::Judgement judge_quickly(search::Searcher& searcher, const Position& position, Square played) {
  constexpr search::Effort estimate{14, search::Confidence::p73};
  const int empties = search::Node::of(position).empties();
  const search::Verdict verdict = searcher.compare(
      position, played, {empties <= search::puzzle_empties ? search::Effort{empties} : estimate});
  return search::judgement_of(position, played, verdict);
}

bool gives_a_corner(const Mistake& move) {
  const auto corners_after = [&](Square square) {
    return search::Node::of(move.position).after(square).moves().bits & search::corners;
  };
  return move.judgement.lost >= clear_loss &&
         (corners_after(move.played) & ~corners_after(move.judgement.best)) != 0;
}

}  // namespace

void Mistakes::add(search::Searcher& searcher, int number, const Game& game, Color color, int opening_plies) {
  Mistake largest;
  int best_outcome = -1;
  // From the end, since each search then finds the next one's results in the hash table.
  for (int ply = game.ply() - 1; ply >= opening_plies; --ply) {
    if (game.mover(ply) != color) continue;
    Mistake move{number, ply + 1, game.at_ply(ply).position(), game.moves()[ply]};
    move.judgement = judge_quickly(searcher, move.position, move.played);

    Phase& phase = *std::ranges::lower_bound(phases, move.ply, {}, &Phase::last_ply);
    ++phase.moves;
    phase.discs += move.judgement.lost;
    if (gives_a_corner(move)) {
      ++corners_given;
      discs_for_corners += move.judgement.lost;
    }
    if (&phase == &phases.back())
      best_outcome = std::max(best_outcome, search::outcome(move.judgement.score));
    if (move.judgement.lost >= largest.judgement.lost) largest = move;
  }

  if (const auto result = game.result(); result && best_outcome >= 0) {
    ++endgames_in_hand;
    if (search::outcome(result->score[color] - result->score[opponent(color)]) < best_outcome)
      endgames_thrown.push_back(number);
  }
  if (largest.judgement.lost == 0) return;
  const auto loss = [](const Mistake& move) { return move.judgement.lost; };
  worst.insert(std::ranges::upper_bound(worst, loss(largest), std::greater(), loss), largest);
  worst.resize(std::min(worst.size(), most_listed));
}

}  // namespace othello::tool
