#include "server/model/tournament/lookahead.hpp"

#include <bit>
#include <utility>

namespace othello::tournament {
namespace {

using Set = std::uint64_t;

constexpr Set only(int player) {
  return Set{1} << static_cast<unsigned>(player);
}

/// Depth first, a round at a time, and always for the player with the fewest opponents to choose from.
class Search {
 public:
  Search(Field field, bool minds_colors) : field_(std::move(field)), minds_colors_(minds_colors) {}

  bool pair_rounds(int rounds) {
    if (rounds == 0) return true;
    Set everyone = 0;
    ByColor<Set> may_have;
    for (int player = 0; player < std::ssize(field_.players); ++player) {
      everyone |= only(player);
      for (const Color color : both_colors) {
        if (!minds_colors_ || field_.players[player].colors.fault_as(color) == 0)
          may_have[color] |= only(player);
      }
    }
    return pair_up(everyone, may_have, rounds);
  }

  const Pairs& pairs() const { return pairs_; }

 private:
  Set opponents(int player, Color color, Set unpaired, const ByColor<Set>& may_have) const {
    if ((may_have[color] & only(player)) == 0) return 0;
    return field_.players[player].unmet & unpaired & may_have[opponent(color)];
  }

  int most_pressed(Set unpaired, const ByColor<Set>& may_have) const {
    std::pair fewest{Field::most_players, 0};
    for (Set rest = unpaired; rest != 0; rest &= rest - 1) {
      const int player = std::countr_zero(rest);
      const Set choice = opponents(player, Color::black, unpaired, may_have) |
                         opponents(player, Color::white, unpaired, may_have);
      fewest = std::min(fewest, {std::popcount(choice), player});
    }
    return fewest.second;
  }

  bool pair_up(Set unpaired, const ByColor<Set>& may_have, int rounds) {
    if (unpaired == 0) return pair_rounds(rounds - 1);
    if (--steps_left_ < 0) return false;
    const int player = most_pressed(unpaired, may_have);
    const Color due = field_.players[player].colors.due() > 0 ? Color::white : Color::black;
    Set tried = 0;
    for (const Color color : {due, opponent(due)}) {
      for (Set rest = opponents(player, color, unpaired, may_have) & ~tried; rest != 0; rest &= rest - 1) {
        const int other = std::countr_zero(rest);
        if (!minds_colors_ || player == field_.bye || other == field_.bye) tried |= only(other);
        const std::pair before{field_.players[player], field_.players[other]};
        pairs_.push_back(color == Color::black ? ByColor<int>{player, other} : ByColor<int>{other, player});
        field_.meet(pairs_.back());
        if (pair_up(unpaired & ~only(player) & ~only(other), may_have, rounds)) return true;
        pairs_.pop_back();
        field_.players[player] = before.first;
        field_.players[other] = before.second;
      }
    }
    return false;
  }

  Field field_;
  bool minds_colors_;
  int steps_left_ = 20'000;
  Pairs pairs_;
};

}  // namespace

void Field::meet(ByColor<int> pair) {
  for (const Color color : both_colors) {
    Player& player = players[pair[color]];
    player.unmet &= ~only(pair[opponent(color)]);
    if (pair.black != bye && pair.white != bye) player.colors = player.colors.after(color);
  }
}

std::optional<Pairs> way_ahead(Field field, int rounds, bool minds_colors) {
  const std::size_t boards = rounds > 0 ? field.players.size() / 2 : 0;
  Search search(std::move(field), minds_colors);
  if (!search.pair_rounds(rounds)) return std::nullopt;
  Pairs first = search.pairs();
  first.resize(boards);
  return first;
}

}  // namespace othello::tournament
