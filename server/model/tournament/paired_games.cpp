// Two games for each pairing of a round. The second is a board of its own, so that whatever can be done with
// a board can be done with it.

#include <set>

#include "server/model/tournament/decide.hpp"

namespace othello::tournament {
namespace {

/// Whoever missed the first game, or has withdrawn since, gives up the second.
void begin_return(const Tournament& tournament, const Board& first, Board& second, const Context& context) {
  ByColor<bool> plays;
  for (const Color color : both_colors)
    plays[color] =
        !first.was_missed_by(opponent(color)) && !tournament.entrants[second.players[color]].has_withdrawn;
  if (plays.black && plays.white) return seat(tournament, second, context);
  second.score = {plays.black ? Square::count : 0, plays.white ? Square::count : 0};
  second.is_forfeit = plays.black || plays.white;
}

}  // namespace

/// It waits for the first game's end, or a player could copy the opponent's moves from one board to the
/// other.
void add_return_games(Tournament& tournament, const Context& context) {
  if (!tournament.settings.is_paired() || tournament.status != Status::playing) return;
  for (Round& round : tournament.present_rounds()) {
    std::set<std::optional<int>> returned;
    for (const Board& board : round.boards) returned.insert(board.return_of);
    const int boards = static_cast<int>(round.boards.size());
    for (int index = 0; index < boards; ++index) {
      const Board first = round.boards[index];
      if (first.return_of || !first.score || returned.contains(index)) continue;
      Board second{.players = {first.players.white, first.players.black},
                   .return_of = index,
                   .opening = first.opening};
      begin_return(tournament, first, second, context);
      round.boards.push_back(second);
    }
  }
}

}  // namespace othello::tournament
