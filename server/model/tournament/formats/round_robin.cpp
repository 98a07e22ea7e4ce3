#include "server/model/tournament/pairing.hpp"

namespace othello::tournament {

namespace {

/// With the colours that the director has fixed, if any.
Board as_drafted(const Tournament& tournament, ByColor<Seed> players) {
  if (!tournament.draft) return {players};
  for (const Board& board : tournament.draft->boards) {
    if (board.is_fixed && board.seat_of(players.black) && board.seat_of(players.white)) return board;
  }
  return {players};
}

class RoundRobin final : public RoundFormat {
 public:
  explicit RoundRobin(int cycles) : cycles_(cycles) {}

  bool is_scheduled() const override { return true; }
  int rounds_for(int entrants, int /*chosen*/) const override {
    return entrants > 0 ? cycles_ * fresh_rounds(entrants) : 0;
  }
  bool has_free_seat(const Tournament& tournament) const override {
    return !tournament.is_all_at_once() && std::ssize(tournament.entrants) < seats_in(tournament);
  }
  Round pair(const Tournament& tournament) const override;

 private:
  /// Once it has started. An odd number of players leaves one free.
  int seats_in(const Tournament& tournament) const { return (tournament.settings.rounds / cycles_) + 1; }

  int cycles_;
};

/// Berger's tables: the last seat stays, and the others turn by half the circle each round, which alternates
/// their colours.
Round RoundRobin::pair(const Tournament& tournament) const {
  const int seats = seats_in(tournament);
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

}  // namespace

const RoundFormat& round_robin_format(int cycles) {
  static const RoundRobin once(1);
  static const RoundRobin twice(2);
  return cycles == 1 ? once : twice;
}

}  // namespace othello::tournament
