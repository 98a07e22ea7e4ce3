#pragma once

#include <cstdint>
#include <functional>
#include <vector>

namespace othello::tournament {

/// Splits an even number of nodes into pairs of the least total cost, and gives each node's mate.
/// `cost` is asked once for each two, the lower first.
std::vector<int> cheapest_matching(int nodes, const std::function<std::int64_t(int, int)>& cost);

/// Offers the matchings that cost less than `too_much`, cheapest first, until `accept` takes one or about
/// `most` have been worked out. Returns whether one was taken.
bool offer_matchings(int nodes, const std::function<std::int64_t(int, int)>& cost, std::int64_t too_much,
                     int most, const std::function<bool(const std::vector<int>&)>& accept);

}  // namespace othello::tournament
