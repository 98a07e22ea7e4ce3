#include "server/model/tournament/standings.hpp"

#include <algorithm>
#include <functional>
#include <tuple>
#include <vector>

#include "server/model/tournament/finals.hpp"

namespace othello::tournament {

namespace {

constexpr int even_discs = Square::count / 2;

int half_points_for(int own, int other) {
  if (own == other) return 1;
  return own > other ? 2 : 0;
}

/// The discs by which the pairing that ends with that board is decided, if it is.
std::optional<ByColor<int>> discs_at(const Tournament& tournament, const Round& round, const Board& board) {
  if (!tournament.settings.is_paired()) return board.score;
  if (!board.return_of || !board.score || board.was_cut_short) return std::nullopt;
  const std::optional<ByColor<int>>& first = round.boards[*board.return_of].score;
  if (!first) return std::nullopt;
  return ByColor<int>{board.score->black + first->white, board.score->white + first->black};
}

/// Calls `take(seed, opponent, half points, discs)` for both players of each pairing that was played.
void for_each_result(const Tournament& tournament, const std::function<void(Seed, Seed, int, int)>& take) {
  for (const Round& round : tournament.qualifying_rounds()) {
    for (const Board& board : round.boards) {
      const ByColor<int> score = discs_at(tournament, round, board).value_or(ByColor<int>{});
      if (score == ByColor<int>{}) continue;
      for (const Color color : both_colors)
        take(board.players[color], board.players[opponent(color)],
             half_points_for(score[color], score[opponent(color)]),
             board.lacks_discs ? even_discs : score[color]);
    }
  }
}

}  // namespace

std::vector<Total> totals_of(const Tournament& tournament) {
  std::vector<Total> totals(tournament.entrants.size());
  std::vector<int> byes(totals.size());
  for (const Round& round : tournament.qualifying_rounds()) {
    if (round.is_void()) continue;
    for (const Seed seed : round.byes) ++byes[seed];
  }
  const int games = tournament.settings.games_per_pairing.value_or(1);
  const int bye_discs = games * tournament.options().discs_for_a_bye();
  for (Seed seed = 0; seed < std::ssize(totals); ++seed) {
    const Entrant& entrant = tournament.entrants[seed];
    totals[seed] = {.seed = seed,
                    .half_points = (2 * byes[seed]) + entrant.extra_half_points,
                    .discs = (bye_discs * byes[seed]) + entrant.extra_discs};
  }
  for_each_result(tournament, [&](Seed seed, Seed /*other*/, int half_points, int discs) {
    totals[seed].half_points += half_points;
    totals[seed].discs += discs;
  });
  const int brightwell = tournament.settings.brightwell;
  const auto worth = [&](int discs, Seed against) {
    return (2 * discs) + (brightwell * totals[against].half_points);
  };
  // A bye, or a game against someone who withdrew, is worth a draw against oneself. Without a constant, the
  // quotient is a count of discs, and takes the bye's.
  for (Total& total : totals)
    total.half_quotient =
        (byes[total.seed] * worth(brightwell == 0 ? bye_discs : games * even_discs, total.seed)) +
        (2 * tournament.entrants[total.seed].extra_discs);
  for_each_result(tournament, [&](Seed seed, Seed other, int /*half_points*/, int discs) {
    const Entrant& opponent = tournament.entrants[other];
    totals[seed].half_quotient += opponent.has_withdrawn && !opponent.missed_no_pairing
                                      ? worth(games * even_discs, seed)
                                      : worth(discs, other);
  });
  return totals;
}

namespace {

std::vector<Total> ranked(const Tournament& tournament, const std::vector<Seed>& finalists) {
  const auto merit = [&](const Total& total) {
    return std::tuple(finalists.end() - std::ranges::find(finalists, total.seed), total.half_points,
                      tournament.is_imported ? -total.seed : total.half_quotient, total.discs);
  };
  std::vector<Total> totals = totals_of(tournament);
  std::ranges::sort(totals, std::greater{},
                    [&](const Total& total) { return std::pair(merit(total), -total.seed); });
  for (int place = 0; place < std::ssize(totals); ++place)
    totals[place].rank =
        place > 0 && merit(totals[place]) == merit(totals[place - 1]) ? totals[place - 1].rank : place + 1;
  return totals;
}

}  // namespace

std::vector<Total> standings_before_finals(const Tournament& tournament) {
  return ranked(tournament, {});
}

std::vector<Total> standings_of(const Tournament& tournament) {
  return ranked(tournament, finals_ranking(tournament));
}

std::vector<Place> places_in(const Tournament& tournament) {
  std::vector<bool> came(tournament.entrants.size());
  for (const Round& round : tournament.rounds) {
    for (const Board& board : round.boards) {
      for (const Color color : both_colors) {
        if (board.score && !board.was_missed_by(color)) came[board.players[color]] = true;
      }
    }
  }
  std::vector<Place> places;
  for (const Total& total : standings_of(tournament)) {
    const Entrant& entrant = tournament.entrants[total.seed];
    if (came[total.seed])
      places.push_back({total.rank, entrant.id, entrant.name,
                        entrant.is_in_person() ? entrant.registration : protocol::Registration{}});
  }
  return places;
}

}  // namespace othello::tournament
