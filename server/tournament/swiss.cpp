#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "server/tournament/matching.hpp"
#include "server/tournament/pairing.hpp"
#include "server/tournament/standings.hpp"

namespace othello::tournament {

namespace {

struct Contender {
  Seed seed = 0;
  int half_points = 0;
  /// Games as Black, less those as White.
  int balance = 0;
  std::optional<Color> last;
  int byes = 0;
  /// The colours that they had against each entrant, in order.
  std::map<Seed, std::vector<Color>> meetings;
  /// How many have the same points.
  int peers = 0;

  /// Above 0 if they are due White; the further from 0, the more.
  int due() const { return (4 * balance) + (last == Color::black ? 1 : 0) - (last == Color::white ? 1 : 0); }
  const std::vector<Color>& against(Seed other) const {
    static const std::vector<Color> never;
    const auto found = meetings.find(other);
    return found == meetings.end() ? never : found->second;
  }
};

/// Those who are still in, by points and then by seed.
std::vector<Contender> contenders_in(const Tournament& tournament) {
  std::vector<Contender> all;
  for (const Total& total : totals_of(tournament)) all.push_back({total.seed, total.half_points});
  for (const Round& round : tournament.rounds) {
    for (const Seed seed : round.byes) ++all[seed].byes;
    for (const Board& board : round.boards) {
      for (const Color color : both_colors) {
        Contender& player = all[board.players[color]];
        player.balance += color == Color::black ? 1 : -1;
        player.last = color;
        player.meetings[board.players[opponent(color)]].push_back(color);
      }
    }
  }
  std::erase_if(all, [&](const Contender& player) { return tournament.entrants[player.seed].has_withdrawn; });
  std::ranges::sort(all, {},
                    [](const Contender& player) { return std::pair(-player.half_points, player.seed); });
  for (Contender& player : all)
    player.peers = static_cast<int>(std::ranges::count(all, player.half_points, &Contender::half_points));
  return all;
}

/// What is wrong with a pair, gravest first. Any amount of one is better than the least of the one before.
struct Faults {
  int repeats = 0;
  /// One of them would have had a colour three times more than the other.
  bool tips_colors = false;
  int point_gap = 0;
  bool upsets_colors = false;
  /// From pairing the upper half of those with equal points against the lower.
  int seeding = 0;

  std::int64_t cost(int pairs) const {
    constexpr int worst_seeding = 63;
    constexpr int worst_gap = (2 * protocol::most_swiss_rounds) + 1;
    std::int64_t sum = repeats;
    for (const auto& [amount, worst] : {std::pair{tips_colors ? 1 : 0, 1},
                                        {point_gap * point_gap, worst_gap * worst_gap},
                                        {upsets_colors ? 1 : 0, 1},
                                        {seeding, worst_seeding}})
      sum = (sum * ((std::int64_t{worst} * pairs) + 1)) + std::min(amount, worst);
    return sum;
  }
};

Faults faults_of(const Contender& upper, const Contender& lower, int places_apart) {
  const bool lean_alike = upper.balance * lower.balance > 0;
  return {.repeats = static_cast<int>(upper.against(lower.seed).size()),
          .tips_colors = lean_alike && std::abs(upper.balance) > 1 && std::abs(lower.balance) > 1,
          .point_gap = upper.half_points - lower.half_points,
          .upsets_colors = upper.due() * lower.due() > 0,
          .seeding = upper.half_points == lower.half_points ? std::abs(places_apart - (upper.peers / 2))
                                                            : places_apart};
}

Board board_for(const Contender& upper, const Contender& lower, std::size_t number) {
  bool upper_is_black = upper.due() < lower.due();
  if (upper.due() == lower.due()) upper_is_black = upper.due() == 0 ? number % 2 == 0 : upper.due() < 0;
  if (const auto& before = upper.against(lower.seed); !before.empty() && upper.balance == lower.balance)
    upper_is_black = before.back() == Color::white;
  return {upper_is_black ? ByColor<Seed>{upper.seed, lower.seed} : ByColor<Seed>{lower.seed, upper.seed}};
}

}  // namespace

Round pair_swiss(const Tournament& tournament) {
  const std::vector<Contender> players = contenders_in(tournament);
  const int count = static_cast<int>(players.size());
  const int pairs = (count + 1) / 2;
  // With an odd number, the bye is one more player, just below the last.
  const std::vector<int> mates = cheapest_matching(2 * pairs, [&](int upper, int lower) {
    if (lower < count) return faults_of(players[upper], players[lower], lower - upper).cost(pairs);
    return Faults{.repeats = players[upper].byes,
                  .point_gap = players[upper].half_points - players.back().half_points + 1,
                  .seeding = 4 * (lower - upper)}
        .cost(pairs);
  });
  Round round;
  for (int upper = 0; upper < count; ++upper) {
    if (mates[upper] == count) {
      round.byes.push_back(players[upper].seed);
    } else if (mates[upper] > upper) {
      round.boards.push_back(board_for(players[upper], players[mates[upper]], round.boards.size()));
    }
  }
  return round;
}

}  // namespace othello::tournament
