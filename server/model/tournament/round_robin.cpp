#include "server/model/tournament/pairing.hpp"

namespace othello::tournament {

namespace {

int cycles_of(protocol::System system) {
  return system == protocol::System::double_round_robin ? 2 : 1;
}

/// With the colours that the director has fixed, if any.
Board as_drafted(const Tournament& tournament, ByColor<Seed> players) {
  if (!tournament.draft) return {players};
  for (const Board& board : tournament.draft->boards) {
    if (board.is_fixed && board.seat_of(players.black) && board.seat_of(players.white)) return board;
  }
  return {players};
}

}  // namespace

int round_robin_rounds(protocol::System system, int entrants) {
  return cycles_of(system) * fresh_rounds(entrants);
}

int round_robin_seats(const protocol::TournamentSettings& settings) {
  return (settings.rounds / cycles_of(settings.system)) + 1;
}

/// Berger's tables: the last seat stays, and the others turn by half the circle each round, which alternates
/// their colours.
Round pair_round_robin(const Tournament& tournament) {
  const int seats = round_robin_seats(tournament.settings);
  const int circle = seats - 1;
  const int played = static_cast<int>(tournament.rounds.size());
  const bool is_second_cycle = played >= circle;
  const int number = (played + (is_second_cycle ? tournament.second_cycle_shift : 0)) % circle;
  const int top = number * (seats / 2) % circle;
  const auto is_there = [&](Seed seed) {
    return seed < std::ssize(tournament.entrants) && tournament.entrants[seed].plays_in(played + 1);
  };
  Round round;
  for (int table = 0; table < seats / 2; ++table) {
    ByColor<Seed> players{(top + table) % circle, table == 0 ? circle : (top + circle - table) % circle};
    if ((table == 0 && number % 2 == 1) != is_second_cycle) std::swap(players.black, players.white);
    if (is_there(players.black) && is_there(players.white)) {
      round.boards.push_back(as_drafted(tournament, players));
    } else if (is_there(players.black) || is_there(players.white)) {
      round.byes.push_back(is_there(players.black) ? players.black : players.white);
    }
  }
  return round;
}

}  // namespace othello::tournament
