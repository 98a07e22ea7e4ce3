#include "server/services/tournaments/board_ratings.hpp"

#include <algorithm>
#include <map>

namespace othello::services {
namespace {

using accounts::RatingPeriod;

/// Black's discs, if the game counts.
std::optional<int> rated_discs(const tournament::Board& board) {
  if (board.agreed) return board.agreed;
  if (!board.is_rated || !board.score || !board.was_played() || board.is_unconfirmed()) return std::nullopt;
  return board.score->black;
}

/// Later tournaments stay as they were rated: the difference is carried over.
void replace(accounts::Strength& strength, const RatingPeriod& old, const RatingPeriod& fresh) {
  constexpr double least_deviation = 30;
  accounts::Rating& rating = strength.rating;
  const double deviation = old.tally.games() > 0 ? rating.deviation : old.after.deviation;
  rating = {rating.value + fresh.after.value - old.after.value,
            std::clamp(deviation * fresh.after.deviation / old.after.deviation, least_deviation,
                       accounts::Rating{}.deviation),
            fresh.after.volatility};
  protocol::Tally& tally = strength.tally;
  tally = {tally.wins + fresh.tally.wins - old.tally.wins, tally.draws + fresh.tally.draws - old.tally.draws,
           tally.losses + fresh.tally.losses - old.tally.losses};
  if (tally.games() == 0) rating = {};
  strength.rated_at = std::max(strength.rated_at, fresh.rated_at);
}

}  // namespace

std::vector<RatedBoard> rated_boards(const tournament::Tournament& event) {
  std::vector<RatedBoard> boards;
  // Undoing the finish takes nothing back, or a director who lost could leave it at that.
  if (!event.rates_real_boards() || !event.finished_at) return boards;
  for (const tournament::Round& round : event.rounds) {
    for (const tournament::Board& board : round.boards) {
      const tournament::Entrant& black = event.entrants[board.players.black];
      const tournament::Entrant& white = event.entrants[board.players.white];
      const auto discs = rated_discs(board);
      if (!discs) continue;
      constexpr int even = Square::count / 2;
      boards.push_back({{black.id, white.id}});
      if (*discs != even) boards.back().winner = *discs > even ? Color::black : Color::white;
    }
  }
  return boards;
}

void rate_boards(Tables& tables, TournamentCode event, const std::vector<RatedBoard>& boards,
                 game::WallTime now) {
  std::map<PlayerId, RatingPeriod> old = tables.ratings->periods_of(event);
  const auto is_member = [&](PlayerId player) {
    if (old.contains(player)) return true;
    const auto account = tables.accounts->find(player);
    if (!account || !account->member) return false;
    const accounts::Rating rating = rating_at(account->member->real_boards, now);
    old[player] = {now, rating, rating};
    return true;
  };
  std::map<PlayerId, std::vector<accounts::Encounter>> games;
  for (const auto& [players, winner] : boards) {
    if (!is_member(players.black) || !is_member(players.white)) continue;
    for (const Color color : both_colors) {
      const double points = winner == color ? 1 : 0;
      games[players[color]].push_back({old.at(players[opponent(color)]).before, winner ? points : 0.5});
    }
  }
  for (const auto& [player, was] : old) {
    const std::vector<accounts::Encounter>& own = games[player];
    const auto count = [&](double points) {
      return static_cast<int>(std::ranges::count(own, points, &accounts::Encounter::points));
    };
    const RatingPeriod period{was.rated_at,
                              was.before,
                              own.empty() ? was.before : after_period(was.before, own),
                              {count(1), count(0.5), count(0)}};
    if (period.after == was.after && period.tally == was.tally) continue;
    accounts::Account account = tables.accounts->account_of({player});
    replace(account.as_member().real_boards, was, period);
    tables.accounts->save_rating(account, accounts::Pool::real_boards);
    tables.ratings->save_period(event, player, period);
  }
}

}  // namespace othello::services
