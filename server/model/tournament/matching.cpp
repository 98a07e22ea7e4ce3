#include "server/model/tournament/matching.hpp"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <lemon/matching.h>
#include <lemon/smart_graph.h>

namespace othello::tournament {

std::vector<int> cheapest_matching(int nodes, const std::function<std::int64_t(int, int)>& cost) {
  using Graph = lemon::SmartGraph;
  using Weights = Graph::EdgeMap<std::int64_t>;
  Graph graph;
  for (int node = 0; node < nodes; ++node) graph.addNode();
  for (int one = 0; one < nodes; ++one) {
    for (int other = one + 1; other < nodes; ++other)
      graph.addEdge(Graph::nodeFromId(one), Graph::nodeFromId(other));
  }
  Weights weights(graph);
  for (int id = 0; id < graph.edgeNum(); ++id) {
    const Graph::Edge edge = Graph::edgeFromId(id);
    const int one = Graph::id(graph.u(edge));
    const int other = Graph::id(graph.v(edge));
    weights[edge] = -cost(std::min(one, other), std::max(one, other));
  }
  lemon::MaxWeightedPerfectMatching<Graph, Weights> matching(graph, weights);
  matching.run();
  std::vector<int> mates(nodes);
  for (int node = 0; node < nodes; ++node) mates[node] = Graph::id(matching.mate(Graph::nodeFromId(node)));
  return mates;
}

/// Murty's method: the other matchings are split by the first pair in which they differ from one that was
/// offered, and the cheapest of each part waits its turn.
bool offer_matchings(int nodes, const std::function<std::int64_t(int, int)>& cost, std::int64_t too_much,
                     int most, const std::function<bool(const std::vector<int>&)>& accept) {
  struct Part {
    std::map<int, int> fixed;
    std::set<std::pair<int, int>> banned;
    std::vector<int> mates;
  };
  std::multimap<std::int64_t, Part> waiting;
  const auto solve = [&](Part part) {
    const auto cost_within = [&](int one, int other) {
      const auto fixed = part.fixed.find(one);
      const bool is_out =
          (fixed != part.fixed.end() && fixed->second != other) || part.banned.count({one, other}) > 0;
      return is_out ? too_much : cost(one, other);
    };
    --most;
    part.mates = cheapest_matching(nodes, cost_within);
    std::int64_t total = 0;
    for (int one = 0; one < nodes; ++one)
      total += one < part.mates[one] ? cost_within(one, part.mates[one]) : 0;
    if (total < too_much) waiting.emplace(total, std::move(part));
  };

  for (solve({}); !waiting.empty();) {
    Part part = std::move(waiting.extract(waiting.begin()).mapped());
    if (accept(part.mates)) return true;
    for (int one = 0; one < nodes && most > 0; ++one) {
      if (one > part.mates[one] || part.fixed.count(one) > 0) continue;
      Part rest = part;
      rest.banned.emplace(one, part.mates[one]);
      solve(std::move(rest));
      part.fixed.emplace(one, part.mates[one]);
    }
  }
  return false;
}

}  // namespace othello::tournament
