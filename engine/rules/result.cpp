#include "engine/rules/result.hpp"

namespace othello {
namespace {

ByColor<int> official_score(std::optional<Color> winner, int losers_discs) {
  if (!winner) return {Square::count / 2, Square::count / 2};
  ByColor<int> score{losers_discs, losers_discs};
  score[*winner] = Square::count - losers_discs;
  return score;
}

}  // namespace

Result Result::counted(const Board& board) {
  const ByColor<int> discs = board.count();
  const Color ahead = discs.black > discs.white ? Color::black : Color::white;
  const int fewest = discs[opponent(ahead)];

  Result result{.reason = Reason::blocked};
  if (discs.black != discs.white) result.winner = ahead;
  if (discs.black + discs.white == Square::count) result.reason = Reason::board_full;
  if (fewest == 0) result.reason = Reason::wipeout;
  result.score = official_score(result.winner, fewest);
  return result;
}

Result Result::declared(std::optional<Color> winner, Reason reason) {
  return {winner, reason, official_score(winner, 0)};
}

}  // namespace othello
