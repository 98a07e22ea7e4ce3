#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "protocol/names.hpp"
#include "server/model/tournament/lookahead.hpp"
#include "server/model/tournament/matching.hpp"
#include "server/model/tournament/pairing.hpp"
#include "server/model/tournament/standings.hpp"

namespace othello::tournament {

namespace {

struct Contender {
  Seed seed = 0;
  int half_points = 0;
  ColorHistory colors;
  int byes = 0;
  /// The colours that they had against each entrant, in order.
  std::map<Seed, std::vector<Color>> meetings;
  /// How many have the same points.
  int peers = 0;
  /// See `group_of`.
  std::string group;

  const std::vector<Color>& against(Seed other) const {
    static const std::vector<Color> never;
    const auto found = meetings.find(other);
    return found == meetings.end() ? never : found->second;
  }
};

/// Those who play the next round, by points and then by seed.
std::vector<Contender> contenders_in(const Tournament& tournament) {
  std::vector<Contender> all;
  for (const Total& total : totals_of(tournament)) all.push_back({total.seed, total.half_points});
  for (const Round& round : tournament.rounds) {
    for (const Seed seed : round.byes) ++all[seed].byes;
    for (const Board& board : round.boards) {
      if (board.return_of) continue;
      for (const Color color : both_colors) {
        Contender& player = all[board.players[color]];
        player.colors = player.colors.after(color);
        player.meetings[board.players[opponent(color)]].push_back(color);
      }
    }
  }
  std::erase_if(all, [&](const Contender& player) {
    return !tournament.entrants[player.seed].plays_in(tournament.next_round());
  });
  for (Contender& player : all) player.group = group_of(tournament, tournament.entrants[player.seed]);
  std::ranges::sort(all, {},
                    [](const Contender& player) { return std::pair(-player.half_points, player.seed); });
  return all;
}

/// What the director has fixed, as far as it can still be played.
Round fixed_part_of(const Tournament& tournament, const std::vector<Contender>& field) {
  Round fixed;
  if (!tournament.draft) return fixed;
  const auto plays = [&](Seed seed) { return tournament.entrants[seed].plays_in(tournament.next_round()); };
  for (const Board& board : tournament.draft->boards) {
    if (board.is_fixed && plays(board.players.black) && plays(board.players.white))
      fixed.boards.push_back(board);
  }
  const std::vector<Seed>& byes = tournament.draft->byes;
  fixed.is_bye_fixed =
      tournament.draft->is_bye_fixed && field.size() % 2 == 1 && !byes.empty() && plays(byes.front());
  if (fixed.is_bye_fixed) fixed.byes = byes;
  return fixed;
}

std::vector<Contender> left_to_pair(std::vector<Contender> field, const Round& fixed) {
  std::set<Seed> placed(fixed.byes.begin(), fixed.byes.end());
  for (const Board& board : fixed.boards) placed.insert({board.players.black, board.players.white});
  std::erase_if(field, [&](const Contender& player) { return placed.contains(player.seed); });
  for (Contender& player : field)
    player.peers = static_cast<int>(std::ranges::count(field, player.half_points, &Contender::half_points));
  return field;
}

/// What is wrong with a pair, gravest first. Any amount of one kind weighs less than the smallest amount of
/// the kind above it.
struct Faults {
  int repeats = 0;
  /// See `ColorHistory::fault_as`.
  int colors = 0;
  int point_gap = 0;
  bool upsets_colors = false;
  /// How far the pair is from the usual pairing of those with equal points: upper half against lower half.
  int seeding = 0;

  std::int64_t cost(int pairs) const {
    constexpr int worst_seeding = 63;
    constexpr int worst_gap = (2 * protocol::most_swiss_rounds) + 1;
    std::int64_t sum = repeats;
    for (const auto& [amount, worst] : {std::pair{colors, ColorHistory::worst_fault},
                                        {point_gap * point_gap, worst_gap * worst_gap},
                                        {upsets_colors ? 1 : 0, 1},
                                        {seeding, worst_seeding}})
      sum = (sum * ((std::int64_t{worst} * pairs) + 1)) + std::min(amount, worst);
    return sum;
  }
};

int color_fault(const Contender& black, const Contender& white) {
  return black.colors.fault_as(Color::black) + white.colors.fault_as(Color::white);
}

Faults faults_of(const Contender& one, const Contender& below, int places_apart) {
  return {
      .repeats = static_cast<int>(one.against(below.seed).size()),
      .colors = std::min(color_fault(one, below), color_fault(below, one)),
      // Groups count only in round 1, when nobody has points.
      .point_gap = !one.group.empty() && one.group == below.group ? 1 : one.half_points - below.half_points,
      .upsets_colors = one.colors.due() * below.colors.due() > 0,
      .seeding =
          one.half_points == below.half_points ? std::abs(places_apart - (one.peers / 2)) : places_apart};
}

bool gets_black(const Contender& one, const Contender& below, std::size_t board) {
  if (const int gain = color_fault(below, one) - color_fault(one, below); gain != 0) return gain > 0;
  if (const auto& before = one.against(below.seed);
      !before.empty() && one.colors.balance == below.colors.balance)
    return before.back() == Color::white;
  const int due = one.colors.due();
  if (due != below.colors.due()) return due < below.colors.due();
  return due == 0 ? board % 2 == 0 : due < 0;
}

/// Players are known by their places in the order of points. With an odd number, the bye is one more player,
/// just below the last.
class Swiss {
 public:
  /// Only for the whole field does it make sense to look ahead.
  Swiss(const Tournament& tournament, std::vector<Contender> players, bool looks_ahead)
      : players_(std::move(players)),
        count_(static_cast<int>(players_.size())),
        nodes_(count_ + (count_ % 2)),
        rounds_(tournament.settings.rounds),
        rounds_left_(looks_ahead ? rounds_ - static_cast<int>(tournament.rounds.size()) : 1) {}

  Round next_round() const {
    if (count_ == 0) return {};
    const std::vector<int> best =
        cheapest_matching(nodes_, [this](int one, int other) { return cost(one, other); });
    // In a larger field, everyone always has more than half of it left to meet, and so a pairing exists.
    if (count_ > (2 * rounds_) + 2 || nodes_ > Field::most_players) return round_of(pairs_of(best));

    const Field field = this->field();
    int rounds = rounds_left_;
    for (const Field::Player& player : field.players) rounds = std::min(rounds, std::popcount(player.unmet));
    for (; rounds > 1; --rounds) {
      for (const bool minds_colors : {true, false}) {
        if (const auto pairs = with_a_way_ahead(field, best, rounds, minds_colors)) return round_of(*pairs);
      }
    }
    return round_of(pairs_of(best));
  }

 private:
  std::int64_t cost(int upper, int lower) const {
    const Contender& player = players_[upper];
    if (lower < count_) return faults_of(player, players_[lower], lower - upper).cost(nodes_ / 2);
    return Faults{.repeats = player.byes,
                  .point_gap = player.half_points - players_.back().half_points + 1,
                  .seeding = 4 * (lower - upper)}
        .cost(nodes_ / 2);
  }

  Field field() const {
    Field field{std::vector<Field::Player>(nodes_), nodes_ > count_ ? count_ : -1};
    for (int upper = 0; upper < count_; ++upper) {
      field.players[upper].colors = players_[upper].colors;
      for (int lower = upper + 1; lower < nodes_; ++lower) {
        if (lower < count_ ? !players_[upper].against(players_[lower].seed).empty()
                           : players_[upper].byes > 0)
          continue;
        field.players[upper].unmet |= std::uint64_t{1} << static_cast<unsigned>(lower);
        field.players[lower].unmet |= std::uint64_t{1} << static_cast<unsigned>(upper);
      }
    }
    return field;
  }

  /// The best pairing after which the rest of that many rounds are known to be pairable.
  std::optional<Pairs> with_a_way_ahead(const Field& field, const std::vector<int>& best, int rounds,
                                        bool minds_colors) const {
    constexpr int most_matchings = 200;
    const std::int64_t too_much =
        (minds_colors ? Faults{.colors = 1} : Faults{.repeats = 1}).cost(nodes_ / 2);
    Pairs pairs;
    const auto leads_on = [&](const std::vector<int>& mates) {
      pairs = pairs_of(mates);
      Field after = field;
      for (const ByColor<int>& pair : pairs) {
        if (cost(std::min(pair.black, pair.white), std::max(pair.black, pair.white)) >= too_much)
          return false;
        after.meet(pair);
      }
      return way_ahead(after, rounds - 1, minds_colors).has_value();
    };
    if (leads_on(best)) return pairs;

    auto any = way_ahead(field, rounds, minds_colors);
    if (!any) return std::nullopt;
    const auto cost_of = [this](int one, int other) { return cost(one, other); };
    if (offer_matchings(nodes_, cost_of, too_much, most_matchings, leads_on)) return pairs;
    std::ranges::sort(*any, {}, [](ByColor<int> pair) { return std::min(pair.black, pair.white); });
    if (minds_colors) return any;
    std::vector<int> mates(nodes_);
    for (const auto& [one, other] : *any) {
      mates[one] = other;
      mates[other] = one;
    }
    return pairs_of(mates);
  }

  Pairs pairs_of(const std::vector<int>& mates) const {
    Pairs pairs;
    for (int upper = 0; upper < count_; ++upper) {
      const int lower = mates[upper];
      if (lower < upper) continue;
      const bool is_black = lower == count_ || gets_black(players_[upper], players_[lower], pairs.size());
      pairs.push_back(is_black ? ByColor<int>{upper, lower} : ByColor<int>{lower, upper});
    }
    return pairs;
  }

  Round round_of(const Pairs& pairs) const {
    Round round;
    for (const auto& [black, white] : pairs) {
      if (black == count_ || white == count_) {
        round.byes.push_back(players_[std::min(black, white)].seed);
      } else {
        round.boards.push_back({{players_[black].seed, players_[white].seed}});
      }
    }
    return round;
  }

  std::vector<Contender> players_;
  int count_;
  int nodes_;
  int rounds_;
  int rounds_left_;
};

Round pair_swiss(const Tournament& tournament) {
  const std::vector<Contender> field = contenders_in(tournament);
  const Round fixed = fixed_part_of(tournament, field);
  const bool is_whole = fixed == Round{};
  Round round = Swiss(tournament, left_to_pair(field, fixed), is_whole).next_round();
  if (is_whole) return round;
  round.boards.insert(round.boards.end(), fixed.boards.begin(), fixed.boards.end());
  round.byes.insert(round.byes.end(), fixed.byes.begin(), fixed.byes.end());
  round.is_bye_fixed = fixed.is_bye_fixed;
  std::vector<int> places(tournament.entrants.size());
  for (int place = 0; place < std::ssize(field); ++place) places[field[place].seed] = place;
  std::ranges::sort(round.boards, {}, [&](const Board& board) {
    return std::min(places[board.players.black], places[board.players.white]);
  });
  return round;
}

class SwissFormat final : public RoundFormat {
 public:
  bool is_scheduled() const override { return false; }
  int rounds_for(int /*entrants*/, int chosen) const override { return chosen > 0 ? chosen : 5; }
  bool has_free_seat(const Tournament& /*tournament*/) const override { return true; }
  Round pair(const Tournament& tournament) const override { return pair_swiss(tournament); }
};

}  // namespace

const RoundFormat& swiss_format() {
  static const SwissFormat format;
  return format;
}

std::string group_of(const Tournament& tournament, const Entrant& entrant) {
  const auto kept_apart = tournament.options().keep_apart.value_or(protocol::KeepApart::nobody);
  if (!tournament.rounds.empty() || kept_apart == protocol::KeepApart::nobody) return {};
  const protocol::Registration& details = entrant.registration;
  return protocol::name_key(
      (kept_apart == protocol::KeepApart::club ? details.club : details.country).value_or(""));
}

}  // namespace othello::tournament
