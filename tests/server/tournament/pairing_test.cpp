#include "server/model/tournament/pairing.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "server/model/tournament/standings.hpp"

namespace othello::testing {
namespace {

std::vector<int> active_in(const tournament::Tournament& event) {
  std::vector<int> seeds;
  for (int seed = 0; seed < std::ssize(event.entrants); ++seed) {
    if (!event.entrants[seed].has_withdrawn) seeds.push_back(seed);
  }
  return seeds;
}

using namespace tournament;
using protocol::System;

Tournament event_of(int players, int rounds, System system = System::swiss) {
  return {.settings = {.system = system, .rounds = rounds, .brightwell = 6},
          .status = Status::playing,
          .entrants = std::vector<Entrant>(players)};
}

void play_round(Tournament& event, Round round, std::mt19937_64& random) {
  for (tournament::Board& board : round.boards) {
    const int black = random() % 8 == 0 ? 32 : static_cast<int>(random() % 65);
    board.score = random() % 40 == 0 ? ByColor<int>{} : ByColor<int>{black, 64 - black};
  }
  event.rounds.push_back(std::move(round));
}

/// What has happened so far, worked out apart from the pairing's own account. Seed -1 is the bye.
struct Past {
  std::map<std::pair<Seed, Seed>, int> met;
  std::map<Seed, int> balance;
  std::map<Seed, std::string> colors;
  std::map<Seed, int> half_points;

  explicit Past(const Tournament& event) {
    for (const Round& round : event.rounds) {
      for (const Seed seed : round.byes) ++met[{-1, seed}];
      for (const tournament::Board& board : round.boards) {
        ++met[std::minmax(board.players.black, board.players.white)];
        ++balance[board.players.black];
        --balance[board.players.white];
        colors[board.players.black] += 'B';
        colors[board.players.white] += 'W';
      }
    }
    int lowest = 1000;
    for (const Total& total : totals_of(event)) {
      half_points[total.seed] = total.half_points;
      if (!event.entrants[total.seed].has_withdrawn) lowest = std::min(lowest, total.half_points);
    }
    half_points[-1] = lowest - 1;
  }

  int runs_of_three() const {
    return static_cast<int>(std::ranges::count_if(colors, [](const auto& entry) {
      return entry.second.find("BBB") != std::string::npos || entry.second.find("WWW") != std::string::npos;
    }));
  }
  int repeats() const {
    return static_cast<int>(std::ranges::count_if(met, [](const auto& entry) { return entry.second > 1; }));
  }

  int color_fault(Seed black, Seed white) {
    return (colors[black].ends_with("BB") ? 3 : 0) + (colors[white].ends_with("WW") ? 3 : 0) +
           (balance[black] > 1 ? 1 : 0) + (balance[white] < -1 ? 1 : 0);
  }
  /// Repeats, colour faults, and squared gaps in points.
  using Cost = std::array<int, 3>;
  Cost with(Cost cost, Seed black, Seed white) {
    const int gap = half_points[black] - half_points[white];
    return {cost[0] + met[std::minmax(black, white)],
            cost[1] + (std::min(black, white) < 0 ? 0 : color_fault(black, white)), cost[2] + (gap * gap)};
  }
  Cost of(const Round& round) {
    Cost cost{};
    for (const Seed seed : round.byes) cost = with(cost, -1, seed);
    for (const tournament::Board& board : round.boards)
      cost = with(cost, board.players.black, board.players.white);
    return cost;
  }
  Cost least(std::vector<Seed> seeds, Cost so_far = {}) {
    if (seeds.size() % 2 == 1) seeds.push_back(-1);
    if (seeds.empty()) return so_far;
    Cost best{1000};
    for (std::size_t mate = 1; mate < seeds.size(); ++mate) {
      std::vector<Seed> rest(seeds.begin() + 1, seeds.end());
      std::erase(rest, seeds[mate]);
      best = std::min(best, least(rest, std::min(with(so_far, seeds[0], seeds[mate]),
                                                 with(so_far, seeds[mate], seeds[0]))));
    }
    return best;
  }
};

std::vector<Seed> seated_in(const Round& round) {
  std::vector<Seed> seeds = round.byes;
  for (const tournament::Board& board : round.boards)
    seeds.insert(seeds.end(), {board.players.black, board.players.white});
  std::ranges::sort(seeds);
  return seeds;
}

void come_and_go(Tournament& event, std::mt19937_64& random) {
  if (random() % 6 == 0) event.entrants[random() % event.entrants.size()].has_withdrawn = true;
  if (random() % 6 == 0 && active_in(event).size() < 9) event.entrants.emplace_back();
}

TEST(Swiss, ALastRoundIsPairedAsWellAsBruteForceCan) {
  std::mt19937_64 random(1);
  int forced_repeats = 0;
  for (int count = 0; count < 1000; ++count) {
    for (Tournament event = event_of(2 + (count % 7), 1 + (count % 9)); event.has_more_rounds();
         come_and_go(event, random)) {
      Tournament ending = event;
      ending.settings.rounds = static_cast<int>(event.rounds.size()) + 1;
      const Round round = swiss_format().pair(ending);
      Past past(event);
      ASSERT_EQ(seated_in(round), active_in(event));
      ASSERT_EQ(past.of(round), past.least(active_in(event))) << "event " << count;
      forced_repeats += past.of(round)[0];
      play_round(event, round, random);
    }
  }
  EXPECT_GT(forced_repeats, 100);
}

TEST(Swiss, OrdinaryEventsHaveNoRepeatsAndBalancedColors) {
  std::mt19937_64 random(2);
  for (int count = 0; count < 2000; ++count) {
    Tournament event = event_of(16 + (count % 12), 3 + (count % 5));
    for (; event.has_more_rounds(); come_and_go(event, random)) {
      const Round round = swiss_format().pair(event);
      ASSERT_EQ(seated_in(round), active_in(event));
      ASSERT_LE(round.byes.size(), 1U);
      play_round(event, round, random);
    }
    const Past past(event);
    for (const auto& [pair, times] : past.met) ASSERT_EQ(times, 1) << "event " << count;
    for (const auto& [seed, balance] : past.balance) ASSERT_LE(std::abs(balance), 2) << "event " << count;
  }
}

Past played_out(int players, int rounds, std::mt19937_64& random) {
  Tournament event = event_of(players, rounds);
  while (std::ssize(event.rounds) < rounds) play_round(event, swiss_format().pair(event), random);
  return Past(event);
}

TEST(Swiss, NeverPairsItselfIntoACorner) {
  std::mt19937_64 random(4);
  for (int players = 3; players <= 16; ++players) {
    for (int count = 0; count < (players <= 8 ? 100 : 4); ++count) {
      const int rounds = fresh_rounds(players) - (count % 2);
      ASSERT_EQ(played_out(players, rounds, random).repeats(), 0)
          << players << " players, " << rounds << " rounds";
    }
  }
}

TEST(Swiss, NobodyHasAColorThreeTimesRunning) {
  std::mt19937_64 random(5);
  for (int players = 5; players <= 24; ++players) {
    for (int count = 0; count < 30; ++count)
      ASSERT_EQ(played_out(players, 5, random).runs_of_three(), 0) << players;
  }
  Tournament event = event_of(10, 5);
  while (event.has_more_rounds()) {
    event.rounds.push_back(swiss_format().pair(event));
    for (tournament::Board& board : event.rounds.back().boards)
      board.score = board.players.black < board.players.white ? ByColor<int>{40, 24} : ByColor<int>{24, 40};
  }
  EXPECT_EQ(Past(event).runs_of_three(), 0);
}

TEST(Swiss, TheLargestEventBeginsWithTheUpperHalfAgainstTheLower) {
  std::mt19937_64 random(3);
  Tournament event = event_of(512, 2);
  play_round(event, swiss_format().pair(event), random);
  for (const tournament::Board& board : event.rounds[0].boards)
    ASSERT_EQ(std::abs(board.players.black - board.players.white), 256);
  EXPECT_EQ(Past(event).of(swiss_format().pair(event))[0], 0);
}

TEST(RoundRobin, EveryoneMeetsEveryoneWithBalancedColors) {
  for (const System system : {System::round_robin, System::double_round_robin}) {
    const int cycles = system == System::round_robin ? 1 : 2;
    for (int players = 2; players <= 33; ++players) {
      Tournament event =
          event_of(players, std::get<const RoundFormat*>(format_of(system))->rounds_for(players, 0), system);
      event.second_cycle_shift = 1;
      while (event.has_more_rounds()) {
        event.rounds.push_back(round_format(event).pair(event));
        ASSERT_EQ(seated_in(event.rounds.back()), active_in(event));
      }
      const Past past(event);
      ASSERT_EQ(std::ssize(past.met), (players * (players - 1) / 2) + (players % 2 * players));
      for (const auto& [pair, times] : past.met) ASSERT_EQ(times, cycles);
      ASSERT_EQ(past.runs_of_three(), 0) << players;
      for (const auto& [seed, balance] : past.balance) ASSERT_LE(std::abs(balance), 2 - cycles) << players;
    }
  }
}

TEST(Standings, TheQuotientAddsDiscsAndOpponentsPoints) {
  Tournament event = event_of(3, 3);
  event.rounds = {
      {{{{0, 1}, {}, {{40, 24}}}}, {2}}, {{{{2, 0}, {}, {{44, 20}}}}, {1}}, {{{{1, 2}, {}, {{0, 64}}}}, {0}}};
  EXPECT_EQ(totals_of(event)[0].half_quotient, 2 * 128);
  EXPECT_EQ(totals_of(event)[0].discs, 40 + 20 + 32);
  event.entrants[2].has_withdrawn = true;
  EXPECT_EQ(totals_of(event)[0].half_quotient, 2 * (46 + 44 + 44));
}

TEST(Standings, BoardsAndRoundsThatNobodyPlayedCountForNothing) {
  Tournament event = event_of(5, 5, System::round_robin);
  const auto totals = [&] {
    std::vector<std::array<int, 3>> found;
    for (const Total& total : totals_of(event))
      found.push_back({total.half_points, total.half_quotient, total.discs});
    return found;
  };
  event.rounds = {{{{{0, 1}, {}, {{40, 24}}}, {{2, 3}, {}, {{20, 44}}}}, {4}}};
  const auto before = totals();
  event.rounds.push_back({{{{0, 3}, {}, {{0, 0}}}, {{4, 1}, {}, {{0, 0}}}}, {2}});
  EXPECT_EQ(totals(), before);
  EXPECT_TRUE(event.has_more_rounds());
  event.rounds.push_back(event.rounds.back());
  EXPECT_FALSE(event.has_more_rounds());
}

TEST(Standings, EqualPlayersShareARankAndAbsenteesScoreNothing) {
  Tournament event = event_of(6, 1);
  event.rounds = {{{{{0, 1}, {}, {{0, 0}}}, {{2, 3}, {}, {{32, 32}}}, {{4, 5}, {}, {{31, 33}}}}}};
  std::vector<std::array<int, 3>> found;
  for (const Total& total : standings_of(event)) found.push_back({total.rank, total.seed, total.half_points});
  EXPECT_EQ(found, (std::vector<std::array<int, 3>>{
                       {1, 5, 2}, {2, 2, 1}, {2, 3, 1}, {4, 4, 0}, {5, 0, 0}, {5, 1, 0}}));
}

}  // namespace
}  // namespace othello::testing
