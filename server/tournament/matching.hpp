#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace othello::tournament {

/// Splits an even number of nodes into pairs of the least total cost, and gives each node's mate.
/// `cost` is asked once for each two, the lower first.
std::vector<int> cheapest_matching(int nodes, const std::function<std::int64_t(int, int)>& cost);

}  // namespace othello::tournament
