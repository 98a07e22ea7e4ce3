#include "engine/search/balanced.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <tuple>

#include "engine/rules/symmetry.hpp"
#include "engine/search/dice.hpp"
#include "engine/search/embedded.hpp"

namespace othello::search {
namespace {

using Key = std::pair<Bitboard, Bitboard>;

Key key_of(const Board& board) {
  Key least{board.discs.black, board.discs.white};
  for (unsigned symmetry = 1; symmetry < symmetries; ++symmetry)
    least = std::min(least, Key(turned(board.discs.black, symmetry), turned(board.discs.white, symmetry)));
  return least;
}

}  // namespace

bool is_balanced(Searcher& searcher, const Game& game) {
  searcher.forget();
  // Quick searches turn most candidates away.
  constexpr auto sieves = std::to_array<std::pair<int, int>>({{4, 4}, {8, 2}, {14, 2}});
  return std::ranges::all_of(sieves, [&](const auto& sieve) {
    const auto [depth, most] = sieve;
    return std::abs(searcher.best(game.position(), {{depth, Confidence::p87}}).score) <= most;
  });
}

void generate_balanced(int count, std::uint64_t seed, const std::function<void(const Game&)>& take) {
  Searcher searcher({.table_bits = 16});
  Dice dice(seed);
  std::set<Key> tried;
  for (int repeats = 0; count > 0;) {
    Game game(Position::standard(Color::black));
    while (game.ply() < balanced_plies && !game.is_over())
      std::ignore = game.play(dice.one_of(game.legal_moves()));
    if (!tried.insert(key_of(game.board())).second) {
      if (++repeats > 1'000'000) throw std::runtime_error("there are no more balanced openings");
    } else if (!game.is_over() && !game.passed() && is_balanced(searcher, game)) {
      take(game);
      --count;
    }
  }
}

std::vector<Game> balanced_openings() {
  std::vector<Game> openings;
  for (std::string_view rest = embedded::balanced(); !rest.empty(); rest.remove_prefix(1)) {
    Game& game = openings.emplace_back(Position::standard(Color::black));
    for (; game.ply() < balanced_plies; rest.remove_prefix(2)) {
      const auto square = Square::parse(rest.substr(0, 2));
      if (!square || !game.play(*square)) throw std::logic_error("balanced.txt holds an illegal move");
    }
  }
  return openings;
}

}  // namespace othello::search
