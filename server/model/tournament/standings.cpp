#include "server/model/tournament/standings.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

namespace othello::tournament {

namespace {

constexpr int even_discs = Square::count / 2;

int half_points_for(int own, int other) {
  if (own == other) return 1;
  return own > other ? 2 : 0;
}

/// Calls `take(seed, opponent, own discs, their discs)` for both players of each board that was played.
void for_each_result(const Tournament& tournament, const std::function<void(Seed, Seed, int, int)>& take) {
  for (const Round& round : tournament.rounds) {
    for (const auto& [players, game, score, is_forfeit] : round.boards) {
      if (!score || *score == ByColor<int>{}) continue;
      take(players.black, players.white, score->black, score->white);
      take(players.white, players.black, score->white, score->black);
    }
  }
}

}  // namespace

std::vector<Total> totals_of(const Tournament& tournament) {
  std::vector<Total> totals(tournament.entrants.size());
  std::vector<int> byes(totals.size());
  for (const Round& round : tournament.rounds) {
    if (round.is_void()) continue;
    for (const Seed seed : round.byes) ++byes[seed];
  }
  for (Seed seed = 0; seed < std::ssize(totals); ++seed)
    totals[seed] = {.seed = seed, .half_points = 2 * byes[seed], .discs = even_discs * byes[seed]};
  for_each_result(tournament, [&](Seed seed, Seed /*other*/, int own, int theirs) {
    totals[seed].half_points += half_points_for(own, theirs);
    totals[seed].discs += own;
  });
  const auto worth = [&](int discs, Seed against) {
    return (2 * discs) + (tournament.settings.brightwell * totals[against].half_points);
  };
  // A bye, or a game against someone who withdrew, is worth a draw against oneself.
  for (Total& total : totals) total.half_quotient = byes[total.seed] * worth(even_discs, total.seed);
  for_each_result(tournament, [&](Seed seed, Seed other, int own, int /*theirs*/) {
    totals[seed].half_quotient +=
        tournament.entrants[other].has_withdrawn ? worth(even_discs, seed) : worth(own, other);
  });
  return totals;
}

std::vector<Total> standings_of(const Tournament& tournament) {
  const auto merit = [](const Total& total) {
    return std::tuple(total.half_points, total.half_quotient, total.discs);
  };
  std::vector<Total> totals = totals_of(tournament);
  std::ranges::sort(totals, std::greater{},
                    [&](const Total& total) { return std::pair(merit(total), -total.seed); });
  for (int place = 0; place < std::ssize(totals); ++place)
    totals[place].rank =
        place > 0 && merit(totals[place]) == merit(totals[place - 1]) ? totals[place - 1].rank : place + 1;
  return totals;
}

}  // namespace othello::tournament
