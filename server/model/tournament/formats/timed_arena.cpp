// The arena that lasts for a set time: points, streaks, and opponents of about one's rank.

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <functional>
#include <span>
#include <tuple>

#include "server/model/tournament/formats/format.hpp"
#include "server/model/tournament/matching.hpp"

namespace othello::tournament {
namespace {

using arena::Competitor;
using arena::Seat;

int rating_or_usual(const Competitor& player) {
  return player.rating > 0 ? player.rating : protocol::PoolRating{}.rating;
}

int performance_of(const Competitor& player) {
  const protocol::Tally& tally = player.tally;
  if (tally.games() == 0) return 0;
  const std::int64_t sum = player.opponents_ratings + (std::int64_t{500} * (tally.wins - tally.losses));
  return static_cast<int>(std::max<std::int64_t>(sum / tally.games(), 0));
}

/// Two players could otherwise hand each other points.
bool is_cheap_draw(const arena::Bout& bout, const Competitor& player) {
  const int fewest_moves = player.has_drawn ? 50 : 20;
  return std::ranges::any_of(bout.legs, [&](const arena::Leg& leg) {
    return leg.agreed_after.value_or(fewest_moves) < fewest_moves;
  });
}

/// Who may not meet, from the strictest down.
enum class Bar : std::uint8_t { last_opponents, one_person, nobody };

bool are_barred(const arena::Field& field, Seat one, Seat other, Bar bar) {
  if (bar == Bar::nobody) return false;
  return field[one].person == field[other].person ||
         (bar == Bar::last_opponents &&
          (field[one].last_opponent == other || field[other].last_opponent == one));
}

/// Adds the cheapest matching of `group`. Of an odd number, whoever has waited least is left out.
void match_group(const arena::Field& field, std::span<const Seat> group, Bar bar, game::WallTime now,
                 ArenaFormat::Pairs& pairs) {
  constexpr std::int64_t barred = 1'000'000'000'000;
  const int count = static_cast<int>(group.size());
  const auto cost = [&](int upper, int lower) -> std::int64_t {
    const Competitor& player = field[group[upper]];
    if (lower == count) return std::max<std::int64_t>((now - player.free_since).count(), 0);
    if (are_barred(field, group[upper], group[lower], bar)) return barred;
    const std::int64_t gap = lower - upper;
    return (gap * gap) + std::abs(player.color_balance + field[group[lower]].color_balance);
  };
  const std::vector<int> mates = cheapest_matching(count + (count % 2), cost);
  for (int upper = 0; upper < count; ++upper) {
    const int lower = mates[upper];
    if (upper < lower && lower < count && !are_barred(field, group[upper], group[lower], bar))
      pairs.emplace_back(group[upper], group[lower]);
  }
}

class TimedArena final : public ArenaFormat {
 public:
  bool needs_following() const override { return false; }

  Objection make_room(const Tournament& tournament, arena::Edit& edit,
                      game::WallTime /*now*/) const override {
    if (edit.totals(tournament.arena).entrants >= protocol::most_in_an_arena)
      return why::tournament_full(protocol::most_in_an_arena);
    return std::nullopt;
  }

  /// Their opponents keep the points.
  void retire(arena::Edit& /*edit*/, Seat /*seat*/) const override {}

  ByColor<int> score(arena::Edit& edit, const arena::Bout& bout) const override {
    ByColor<int> points;
    for (const Color color : both_colors) {
      Competitor& player = edit.change(bout.players[color]);
      const char result = bout.result_of(color);
      if (result == 'W') points[color] = 2;
      if (result == 'D' && !is_cheap_draw(bout, player)) points[color] = 1;
      if (player.is_on_streak()) points[color] *= 2;
      player.wins_running = result == 'W' ? player.wins_running + 1 : 0;
      if (result != 'L') player.has_drawn = result == 'D';
      player.opponents_ratings += rating_or_usual(edit[bout.players[opponent(color)]]);
    }
    return points;
  }

  std::vector<arena::Standing> rank(const arena::Field& field) const override {
    std::vector<arena::Standing> standings;
    for (Seat seat = 0; seat < std::ssize(field.competitors()); ++seat) {
      if (field[seat].is_listed())
        standings.push_back({.seat = seat, .performance = performance_of(field[seat])});
    }
    const auto merit = [&](const arena::Standing& line) {
      return std::pair(field[line.seat].points, line.performance);
    };
    std::ranges::sort(standings, std::greater{}, [&](const arena::Standing& line) {
      return std::tuple(merit(line), field[line.seat].rating, -line.seat);
    });
    for (int place = 0; place < std::ssize(standings); ++place) {
      const bool is_tied = place > 0 && merit(standings[place]) == merit(standings[place - 1]);
      standings[place].rank = is_tied ? standings[place - 1].rank : place + 1;
    }
    return standings;
  }

  Pairs pair(const Tournament& tournament, const arena::Field& field, const std::vector<Seat>& free,
             game::WallTime now) const override {
    // A matching takes cubic time, and nobody should meet an opponent further off than this anyway.
    constexpr std::size_t group_size = 24;
    const game::Millis duration = tournament.settings.duration.value_or(game::Millis{});
    if (tournament.has_run_out(now + std::min<game::Millis>(duration / 10, std::chrono::seconds(30))))
      return {};

    std::vector<Seat> ready = free;
    std::erase_if(ready, [&](Seat seat) {
      return field[seat].has_played() && now < field[seat].free_since + tournament.settings.rest;
    });
    const bool are_more_to_come = !field.bouts().empty() || ready.size() < free.size();
    Pairs pairs;
    for (const Bar bar : {Bar::last_opponents, Bar::one_person, Bar::nobody}) {
      for (std::span<const Seat> rest(ready); rest.size() > 1;) {
        const std::size_t size = rest.size() < 2 * group_size ? rest.size() : group_size;
        match_group(field, rest.first(size), bar, now, pairs);
        rest = rest.subspan(size);
      }
      if (!pairs.empty() || are_more_to_come) break;
    }
    return pairs;
  }
};

}  // namespace

const ArenaFormat& timed_arena_format() {
  static const TimedArena format;
  return format;
}

}  // namespace othello::tournament
