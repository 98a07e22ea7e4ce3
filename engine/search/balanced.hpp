#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/search/searcher.hpp"

/// Openings of a few random moves after which neither side is ahead, so that no game follows a learnt line.
namespace othello::search {

inline constexpr int balanced_plies = 8;

/// Whether the engine rates the game within 2 discs of even. It makes `searcher` forget.
bool is_balanced(Searcher& searcher, const Game& game);

/// Calls `take` with `count` Black-first openings, no two of which are the same position under symmetry.
void generate_balanced(int count, std::uint64_t seed, const std::function<void(const Game&)>& take);

/// The list that is compiled in, Black first.
std::vector<Game> balanced_openings();

}  // namespace othello::search
