// The bots' standing league: everyone meets everyone in turn, and a fit of all results ranks them.

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <numbers>
#include <set>
#include <tuple>

#include "server/model/tournament/formats/format.hpp"

namespace othello::tournament {
namespace {

using namespace std::chrono_literals;
using arena::Competitor;
using arena::Meeting;
using arena::Seat;

/// Against each opponent. Older ones are dropped, since programs change.
constexpr std::size_t results_kept = 50;

/// A bot that has just entered gets its rating quickly, and one that stays for months does not fill the disk.
game::Millis rest_of(const Competitor& bot) {
  return std::min<game::Millis>(bot.bouts_since_entry * 1s, 5min);
}

struct Evidence {
  Seat opponent = 0;
  protocol::Tally tally;
};

/// An owner could have one bot feed another, so those results count only while nobody else has played.
bool counts_siblings(const arena::Field& field) {
  std::set<PlayerId> owners;
  for (const Competitor& bot : field.competitors()) {
    if (!bot.meetings.empty()) owners.insert(bot.person);
  }
  return owners.size() <= 1;
}

std::map<Seat, std::vector<Evidence>> evidence_in(const arena::Field& field, bool has_siblings) {
  std::map<Seat, std::vector<Evidence>> evidence;
  for (Seat seat = 0; seat < std::ssize(field.competitors()); ++seat) {
    for (const Meeting& meeting : field[seat].meetings) {
      if (has_siblings || field[meeting.opponent].person != field[seat].person)
        evidence[seat].push_back({meeting.opponent, tally_of(meeting)});
    }
  }
  return evidence;
}

/// In natural log-odds, from the average.
struct Estimate {
  double strength = 0;
  double information = 0;
};

constexpr double elo_scale = 400 / std::numbers::ln10;

/// The Bradley-Terry model's most likely strengths, by Newton's steps for one bot at a time. A wide normal
/// prior keeps a perfect score finite.
std::vector<Estimate> fit(const std::map<Seat, std::vector<Evidence>>& evidence, std::size_t seats) {
  constexpr double prior = (elo_scale / 500) * (elo_scale / 500);
  constexpr int most_sweeps = 200;
  std::vector<Estimate> estimates(seats);
  double largest_step = 1;
  for (int sweep = 0; sweep < most_sweeps && largest_step > 0.001; ++sweep) {
    largest_step = 0;
    double sum = 0;
    for (const auto& [seat, results] : evidence) {
      Estimate& own = estimates[seat];
      double excess = -prior * own.strength;
      own.information = prior;
      for (const Evidence& each : results) {
        const double expected = 1 / (1 + std::exp(estimates[each.opponent].strength - own.strength));
        excess += each.tally.wins + (each.tally.draws / 2.0) - (each.tally.games() * expected);
        own.information += each.tally.games() * expected * (1 - expected);
      }
      const double step = std::clamp(excess / own.information, -1.0, 1.0);
      own.strength += step;
      sum += own.strength;
      largest_step = std::max(largest_step, std::abs(step));
    }
    // The best fit has this mean, which the steps alone would near only slowly.
    for (const auto& [seat, results] : evidence)
      estimates[seat].strength -= sum / static_cast<double>(evidence.size());
  }
  return estimates;
}

class League final : public ArenaFormat {
 public:
  /// A bot that is connected for something else would lose its games unseen.
  bool needs_following() const override { return true; }

  Objection make_room(const Tournament& tournament, arena::Edit& edit, game::WallTime now) const override {
    if (edit.totals(tournament.arena).entrants < protocol::most_in_the_league) return std::nullopt;
    std::optional<Seat> idlest;
    for (Seat seat = 0; seat < edit.size(); ++seat) {
      const game::WallTime before = idlest ? edit[*idlest].free_since : now - std::chrono::weeks(1);
      if (edit[seat].is_listed() && edit[seat].free_since < before) idlest = seat;
    }
    if (!idlest) return why::tournament_full(protocol::most_in_the_league);
    edit.change(*idlest).entry = arena::Entry::gone;
    retire(edit, *idlest);
    return std::nullopt;
  }

  void retire(arena::Edit& edit, Seat seat) const override {
    Competitor& bot = edit.change(seat);
    for (const Meeting& meeting : bot.meetings)
      std::erase_if(edit.change(meeting.opponent).meetings,
                    [seat](const Meeting& each) { return each.opponent == seat; });
    bot = {.id = bot.id, .person = bot.person, .name_key = bot.name_key, .entry = bot.entry};
  }

  ByColor<int> score(arena::Edit& edit, const arena::Bout& bout) const override {
    ByColor<int> points;
    if (!edit[bout.players.black].has_played() || !edit[bout.players.white].has_played()) return points;
    for (const Color color : both_colors) {
      std::vector<Meeting>& meetings = edit.change(bout.players[color]).meetings;
      const Seat other = bout.players[opponent(color)];
      auto meeting = std::ranges::find(meetings, other, &Meeting::opponent);
      if (meeting == meetings.end()) meeting = meetings.insert(meeting, {other});
      const char result = bout.result_of(color);
      meeting->results += result;
      if (meeting->results.size() > results_kept) meeting->results.erase(0, 1);
      meeting->last_bout = bout.number;
      if (result != 'L') points[color] = result == 'W' ? 2 : 1;
    }
    return points;
  }

  std::vector<arena::Standing> rank(const arena::Field& field) const override {
    constexpr double average = 1500;
    const bool has_siblings = counts_siblings(field);
    const auto evidence = evidence_in(field, has_siblings);
    const std::vector<Estimate> estimates = fit(evidence, field.competitors().size());
    std::vector<arena::Standing> standings;
    for (Seat seat = 0; seat < std::ssize(field.competitors()); ++seat) {
      if (!field[seat].is_listed()) continue;
      arena::Standing& line =
          standings.emplace_back(arena::Standing{.seat = seat, .counts_siblings = has_siblings});
      const auto [strength, information] = estimates[seat];
      if (information == 0) continue;
      protocol::Tally& rated = line.rated.emplace();
      for (const auto& [other, tally] : evidence.at(seat))
        rated = {rated.wins + tally.wins, rated.draws + tally.draws, rated.losses + tally.losses};
      line.performance = static_cast<int>(std::lround(std::max(average + (elo_scale * strength), 0.0)));
      line.error = static_cast<int>(std::lround(1.96 * elo_scale / std::sqrt(information)));
    }
    std::ranges::sort(standings, std::greater{}, [](const arena::Standing& line) {
      return std::tuple(line.error.has_value(), line.performance, -line.seat);
    });
    for (int place = 0; place < std::ssize(standings) && standings[place].error; ++place) {
      const bool is_tied = place > 0 && standings[place].performance == standings[place - 1].performance;
      standings[place].rank = is_tied ? standings[place - 1].rank : place + 1;
    }
    return standings;
  }

  /// Each bot that has rested takes the one that it met longest ago, rested or not.
  Pairs pair(const Tournament& /*tournament*/, const arena::Field& field, const std::vector<Seat>& free,
             game::WallTime now) const override {
    const auto rested_at = [&](Seat seat) { return field[seat].free_since + rest_of(field[seat]); };
    std::vector<Seat> left = free;
    std::ranges::stable_sort(left, std::greater{}, rested_at);
    Pairs pairs;
    while (left.size() > 1 && rested_at(left.back()) <= now) {
      const Seat seat = left.back();
      left.pop_back();
      const auto other = std::ranges::min_element(left, {}, [&](Seat each) {
        const std::vector<Meeting>& meetings = field[seat].meetings;
        const auto meeting = std::ranges::find(meetings, each, &Meeting::opponent);
        return meeting == meetings.end() ? 0 : meeting->last_bout;
      });
      pairs.emplace_back(seat, *other);
      left.erase(other);
    }
    return pairs;
  }
};

}  // namespace

const ArenaFormat& league_format() {
  static const League format;
  return format;
}

Tournament new_league(Color first, game::WallTime now) {
  return {.code = protocol::league_code,
          .name = "Bot league",
          .director = league_director,
          .settings = {.system = protocol::System::league,
                       .terms = {first, protocol::TimeControl{1min, 1s}, /*is_balanced=*/true},
                       .has_chat = false,
                       .takes_bots = true,
                       .grace = 30s,
                       .games_per_pairing = 2},
          .status = Status::playing,
          .created_at = now,
          .started_at = now};
}

}  // namespace othello::tournament
